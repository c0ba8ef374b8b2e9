/** The wish itself, else the first of `wish-2`, `wish-3` and so on that is free. */
export function unusedName(wish: string, taken: { has(name: string): boolean }): string {
  let name = wish
  for (let number = 2; taken.has(name); number++) name = `${wish}-${number}`
  return name
}
