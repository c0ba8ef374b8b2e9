/** Rows in the order of their positions, a page at a time. `read` gives the page that follows a position. */
export async function* inPages<Row extends { position: number }>(
  read: (after: number) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  for (let page = await read(-1); page.length > 0; page = await read((page.at(-1) as Row).position)) yield page
}
