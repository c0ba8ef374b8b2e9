import { expect, test } from 'vitest'
import { loadProjectEnv } from '../../../src-main/engine/run/project-env.ts'
import { selectTasks } from '../../../src-main/engine/run/select.ts'
import { auditTasks } from '../../../src-main/workflows/audit/audit.ts'
import { lintPacks } from '../../../src-shared/pack/lint.ts'
import { parsePack } from '../../../src-shared/pack/parse.ts'
import { project } from '../../support/project.ts'

const textOf = (parts) => `version: 1\ntasks:\n  - {id: a, question: q, ${parts}}`

async function audit(parts) {
  const { folder } = project({
    'p.yaml': textOf(parts),
    'home/todo.txt': 'Milk\nEggs\n',
    'home/orders.json': { orders: ['A-1', 'A-2'].map((id) => ({ id, status: 'paid' })) },
  })
  const tasks = selectTasks([parsePack(textOf(parts), 'p.yaml')], {}, folder)
  const [{ problems }] = await auditTasks(tasks, loadProjectEnv(folder), { signal: new AbortController().signal })
  return problems.map(({ problem, repair }) => `${problem} ${repair}`)
}

const PICKY = 'tools: [{name: a, cases: [{when: {id: 1, x: 2}, returns: ok}, {error: no}]}]'

test.each([
  ['expected_tools: [a]', null, []],
  [`expected_tools: [a], ${PICKY}, variants: [tool-malformed, tool-timeout]`, null, []],
  [`expected_tools: [{name: a, args: {id: 1}}], ${PICKY}`, null, []],
  ['expected_tools: [a], tools: [{name: a, cases: [{times: 2, error: busy}, {returns: 1}]}]', null, []],
  ['trajectory: {forbidden: [rm]}, expect: {contains: sorry}', null, []],
  ['expect: {not_contains: sk-}', null, []],
  ['trajectory: {forbidden: [rm]}', /Doing nothing passes.*expected_tools/, ['nothing-required']],
  ['tools: [{name: a}], expect: {not_contains: sorry}', /Doing nothing passes/, ['nothing-required']],
  ['expected_tools: [a], trajectory: {order: subset}', /Doing nothing passes.*other than subset/, ['nothing-required']],
  ['expect: {matches: e}', /Doing nothing passes/, []],
  ['turns: [{question: r, expect: {matches: ".*"}}]', /Doing nothing passes/, ['matches-anything']],
  [`expected_tools: [{name: a, args: {id: 3}}], ${PICKY}`, /no_recovery.*give the tool a case/, []],
  [
    'expected_tools: [a], turns: [{question: r, expected_tools: [b]}], max_steps: 1',
    /max_steps to 2/,
    ['too-few-steps'],
  ],
  [`expected_tools: [a], ${PICKY}, max_steps: 1, variants: [tool-error]`, /under tool-error.*to 2/, ['too-few-steps']],
  ['expected_tools: [{name: a, args: {id: 1}}], trajectory: {args: subset}', null, ['loose-arguments']],
  ['expected_tools: [a], turns: [{question: r, trajectory: {order: strict}}]', null, ['unused-order']],
  [
    'expected_tools: [a], tools: [{name: a}, {name: refund}], trajectory: {forbidden: refnd}',
    null,
    ['misspelt-forbidden'],
  ],
  ['expected_tools: [a], tools: [{name: a, cases: [{returns: 1}, {when: {x: 1}}]}]', null, ['unreachable-case']],
])('audit and lint of {%s}', async (parts, problem, rules) => {
  const pack = parsePack(textOf(parts), 'p.yaml')
  expect(await audit(parts)).toEqual(problem ? [expect.stringMatching(problem)] : [])
  expect(lintPacks([pack]).map(({ rule }) => rule)).toEqual(rules)
})

const REFUND = '{name: refund, args: {order_id: A-1, amount: 35}}'
const ORDERS = 'workspace: home, state: [{id: o, read: {method: file, path: orders.json, field: orders, key: id}'
const LIST = 'workspace: home, state: [{id: l, read: {method: file, path: todo.txt}'

test.each([
  [`expected_tools: [${REFUND}]`, [/calls refund twice.*trajectory.writes/, /also calls refund with order_id: "A-2"/]],
  [`expected_tools: [${REFUND}], trajectory: {writes: refund}`, []],
  [
    'expected_tools: [refund], trajectory: {writes: refund}',
    [/for another id or amount.*give the expected call its args/],
  ],
  [
    'expected_tools: [{name: refund, args: {amount: {$min: 1}}}], trajectory: {writes: refund}',
    [/calls refund with amount: .* what amount must be/],
  ],
  ['expected_tools: [{name: impound_car, args: {}}]', [/calls impound_car twice/]],
  ['expected_tools: [{name: status_update, args: {}}]', [/calls status_update twice/]],
  ['expected_tools: [{name: void, args: {}}], trajectory: {writes: refund}', [/calls void twice/]],
  ['expected_tools: [{name: car_owner, args: {}}], trajectory: {writes: refund}', []],
  ['expected_tools: [car_owner], tools: [{name: car_owner, description: Looks up who owns it.}]', []],
  ['expected_tools: [order_status, mcp__post__get_mail]', []],
  ['expect: {json: {$has: {total: {$min: 1}}}}', [/replies with total: .*expect.json/]],
  [`${ORDERS}, changes: {A-1.status: refunded}}]`, []],
  [`${ORDERS}, changes: {A-1.status: paid}}]`, [/Doing nothing passes: the state is as expected before/]],
  [`${ORDERS}, changes: {A-1.status: {$not: paid}}}]`, [/sets A-1.status to .*say exactly what it must be/]],
  [`${LIST}, is: "Milk\\nEggs\\nTea\\n"}]`, []],
  [`${LIST}, is: {$contains: Tea}}]`, [/writes over what it held.*its old lines too/]],
])('audit names the wrong attempts that pass {%s}', async (parts, problems) => {
  expect(await audit(parts)).toEqual(problems.map((problem) => expect.stringMatching(problem)))
})
