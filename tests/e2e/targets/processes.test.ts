import { expect, test } from 'vitest'
import { evidenceOf, expectEnded, runTasks, staticTask } from '../../support/run.ts'

const JAVASCRIPT = `
import { appendFileSync } from 'node:fs'
export async function answer(question, task) {
  appendFileSync('pids', process.pid + '\\n')
  console.log('{"answer": "only a log"}')
  if (task.id === 'throws') throw new RangeError('no such city')
  if (task.id === 'exits') process.exit(3)
  if (task.id === 'blocks') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)
  if (task.context.task_id === 'json-text') return '{"valid":false,"error":"Köln"}'
  if (task.id === 'nan') return { answer: 'Köln', trace: { cost_usd: NaN } }
  if (task.id === 'deep') return { answer: 'Köln', steps: JSON.parse('['.repeat(10_000) + ']'.repeat(10_000)) }
  return task.id === 'object' ? { value: task.context.city } : 'Köln'
}`

const PYTHON = `
import asyncio, functools, os, time
async def answer(question, task):
    with open("pids", "a") as pids:
        print(os.getpid(), file=pids)
    print('{"answer": "only a log"}')
    await asyncio.sleep(0)
    if task["id"] == "throws":
        raise ValueError("no such city")
    if task["id"] == "exits":
        os._exit(3)
    while task["id"] == "blocks":
        time.sleep(60)
    if task["id"] == "json-text":
        return '{"valid":false,"error":"Köln"}'
    if task["id"] == "nan":
        return {"answer": "Köln", "trace": {"cost_usd": float("nan")}, "steps": [float("-inf")]}
    if task["id"] == "deep":
        return {"answer": "Köln", "steps": functools.reduce(lambda inner, _: [inner], range(10_000), [])}
    return {"value": task["context"]["city"]} if task["id"] == "object" else "Köln"
`

const COMMAND = `
import { text } from 'node:stream/consumers'
import { answer } from './agent.mjs'
const { question, task, context } = JSON.parse(await text(process.stdin))
const print = console.log
console.log = console.error
const reply = await answer(question, { ...task, context })
print(typeof reply === 'string' ? reply : JSON.stringify(reply))`

const files = { 'agent.mjs': JAVASCRIPT, 'agent.py': PYTHON, 'command.mjs': COMMAND }

test.each([
  { target: 'agent.mjs:answer', processes: 3, jsonText: 'correct' },
  { target: 'agent.py:answer', processes: 3, jsonText: 'correct' },
  { target: 'cmd:node command.mjs', processes: 9, jsonText: 'agent_error' },
])(
  '$target answers, and its crashes and calls that never yield cost one attempt each',
  async ({ target, processes, jsonText }) => {
    const tasks = ['text', 'object', 'throws', 'exits', 'blocks', 'nan', 'deep', 'after'].map((id) =>
      staticTask(id, 'Köln', { context: { city: 'Köln' }, ...(id === 'blocks' ? { timeout: 3 } : {}) }),
    )
    tasks.push({ id: 'json-text', question: 'Is it valid?', expect: { contains: '"valid":false' } })
    const { verdicts, byTask, work } = await runTasks(tasks, target, { files, args: ['--concurrency', '1'] })
    expect(verdicts).toEqual({
      text: 'correct',
      object: 'correct',
      throws: 'agent_error',
      exits: 'agent_error',
      blocks: 'agent_timeout',
      nan: 'correct',
      deep: 'agent_error',
      after: 'correct',
      'json-text': jsonText,
    })
    expect(byTask.exits.error).toContain('3')
    expect((await evidenceOf(work, 'throws')).turns[0].log).toMatch(/only a log[\s\S]*no such city/)
    const pids = new Set(work.read('pids').trim().split('\n').map(Number))
    expect(pids.size).toBe(processes)
    await expectEnded(pids)
  },
)

test('TypeScript may use enums and imports without an extension', async () => {
  const { verdicts } = await runTasks([staticTask('a', 'blue')], 'src/agent.ts:answer', {
    files: {
      'src/colour.ts': "export enum Colour { Sky = 'blue' }",
      'src/agent.ts':
        "import { Colour } from './colour'\nexport const answer = (question: string): string => Colour.Sky",
    },
  })
  expect(verdicts.a).toBe('correct')
})

test('a Python agent in the form that Agent Royale calls runs unchanged', async () => {
  const agent = `
from helpers import PRICE

def answer(question: str, task: dict) -> dict:
    assert set(task) >= {"id", "question", "required_source", "answer_type", "labels"}
    return {
        "answer": f"It costs {PRICE}.",
        "citations": [{"url": "https://" + task["required_source"], "quote": f"Pro: {PRICE}"}],
        "trace": {"search_queries": [question], "tools_used": ["search"], "latency_ms": 3, "cost_usd": 0.002},
    }
`
  const task = staticTask('price', '19', { answer_type: 'currency', required_source: 'example.test/pricing' })
  const { byTask } = await runTasks([task], 'agents/mine.py:answer', {
    files: { 'agents/mine.py': agent, 'agents/helpers.py': 'PRICE = "$19"' },
  })
  expect(byTask.price).toMatchObject({ verdict: 'correct', citation_supported: true, cost_usd: 0.002 })
})

test.each([
  ['missing.py:answer', 'does not exist'],
  ['agent.py', 'names no function'],
  ['agent.py:anwser', 'anwser'],
  ['agent.mjs:anwser', 'found: answer'],
  ['needs.py:answer', 'not_installed_anywhere'],
  ['cmd:no-such-program-anywhere', 'install the program'],
  ['stagign', 'did you mean "staging"'],
])('%s is a set-up failure that says "%s"', async (target, words) => {
  const { code, stderr, attempts } = await runTasks([staticTask('a', 'x')], target, {
    files: {
      ...files,
      'needs.py': 'import not_installed_anywhere',
      'checkride.yaml': 'targets: {staging: {use: "agent.py:answer"}}',
    },
  })
  expect([code, attempts]).toEqual([2, []])
  expect(stderr).toContain(words)
})
