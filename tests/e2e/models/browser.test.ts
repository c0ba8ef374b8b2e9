import { existsSync, readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { project } from '../../support/project.ts'
import { calls, says } from '../../support/provider.ts'
import { runModel } from './support.ts'

const PAGE = `<!doctype html><title>Sign in</title>
<label>Password <input type="password"></label>
<button onclick="document.querySelector('p').textContent = 'Signed in'">Sign in</button>
<p role="status"></p>`

const TASK = {
  id: 'sign-in',
  question: 'Sign in.',
  browser: { fixture: 'page.html', checkpoints: [{ id: 'in', find: { role: 'status' }, text: 'Signed in' }] },
}

test('a model works the page through the MCP server, and gets no way to files or code', async () => {
  const outside = project()
  const refOf = (messages, label) => new RegExp(`${label}.*?\\[ref=(\\w+)\\]`).exec(messages.at(-1).content)[1]
  const steps = [
    () =>
      calls([
        ['browser_evaluate', { function: '() => 1' }],
        ['browser_navigate', { url: `file://${outside.path('a.txt')}` }],
        ['browser_snapshot', { filename: outside.path('page.yml') }],
      ]),
    (messages) => calls([['browser_type', { target: refOf(messages, 'textbox "Password"'), text: 'not-a-real-pw' }]]),
    (messages) => calls([['browser_click', { target: refOf(messages, 'button "Sign in"') }]]),
    () => says('Done.'),
  ]
  const script = ({ messages }, count) => steps[count - 1](messages)
  const { attempts, bodies, work } = await runModel([TASK], 'openai:small', script, { files: { 'page.html': PAGE } })

  expect(attempts[0].verdict).toBe('correct')
  expect(attempts[0].tool_calls.map(({ status }) => status)).toEqual([
    'error',
    'error',
    'success',
    'success',
    'success',
  ])
  expect(bodies[3].messages.at(-1).content).toContain('Signed in')
  expect(bodies[0].tools.map((tool) => tool.function.name)).toContain('browser_fill_form')
  expect(JSON.stringify(bodies[0].tools)).not.toMatch(/evaluate|run_code|upload|take_screenshot|"filename"/)
  expect([readdirSync(outside.folder), existsSync(work.path('.playwright-mcp'))]).toEqual([[], false])
  expect(work.read('out.jsonl')).not.toContain('not-a-real-pw')
})
