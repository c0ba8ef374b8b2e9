import { remembering } from '../memo.ts'
import groups from './thesaurus.json' with { type: 'json' }
import { stemsOf } from './words.ts'

/** For a stem, the others that share a group with it. The index is made when a reply first has a new word. */
function lookUp(written: string[]): (stem: string) => string[] {
  let index: Map<string, [string, string[]][]> | undefined
  const entries = (stems: string[]): [string, string[]][] => stems.map((stem) => [stem, stems])
  return remembering(5000, (stem) => {
    index ??= Map.groupBy(written.map(stemsOf).flatMap(entries), ([one]) => one)
    return (index.get(stem) ?? []).flatMap(([, stems]) => stems.filter((other) => other !== stem))
  })
}

/** Words in which a question is often answered: "leaves" for "departs". */
export const alikeTo = lookUp(groups.alike)

/** Other things of the same sort, which change the subject: "arrives" for "departs". */
export const apartFrom = lookUp(groups.apart)
