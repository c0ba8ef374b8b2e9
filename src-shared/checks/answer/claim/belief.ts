import { addTo, type Measures } from './measures.ts'
import fitted from './trees.json' with { type: 'json' }
import { type Candidate, type WeightOf, weightOf } from './weigh.ts'

/** A leaf, or a question with a tree for each answer. The measure is a place in the list of names. */
export type Tree = number | [measure: number, most: number, yes: Tree, no: Tree]
export type Forest = { measures: string[]; trees: Tree[] }

/** A value's own measures, with what each family of its signs weighs and how far it leads the other values. */
export function standingOf(truth: Candidate, all: Candidate[], weigh: WeightOf): Measures {
  const rivals = all.filter(({ isTrue, doubt }) => !isTrue && !doubt?.isCertain).map(({ score }) => score)
  const [rival, repeats] = [Math.max(0, ...rivals), all.filter(({ isTrue, score }) => isTrue && score > 0).length]
  const measures = truth.measures().set('score', truth.score).set('rival', rival).set('repeats', repeats)
  if (truth.doubt) addTo(measures, 'doubt', truth.doubt.isCertain ? 2 : 1)
  for (const sign of truth.signs.keys()) addTo(measures, `signs ${/^(?:\w+: )?(\w+)/.exec(sign)?.[1]}`, weigh(sign))
  return measures.set('lead', truth.score - rival)
}

function leafOf(tree: Tree, values: number[]): number {
  return typeof tree === 'number' ? tree : leafOf(tree[(values[tree[0]] ?? 0) <= tree[1] ? 2 : 3], values)
}

export function sumOfTrees({ measures, trees }: Forest, known: Measures): number {
  const values = measures.map((name) => known.get(name) ?? 0)
  return trees.reduce((sum: number, tree) => sum + leafOf(tree, values), 0)
}

/** How likely a person is to take the reply as claiming this value, in hundredths of a log odds. */
export const beliefIn = (truth: Candidate, all: Candidate[]): number =>
  truth.signs.size === 0 ? Infinity : sumOfTrees(fitted as unknown as Forest, standingOf(truth, all, weightOf))
