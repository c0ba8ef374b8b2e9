import { statSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { attemptLine, resultsFile, toolCall } from '../../support/attempts.ts'
import { cli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'
import { openReport } from '../../support/report-page.ts'
import { staticTask } from '../../support/run.ts'

const MARKUP = '</td><b id="x">3<4</b><img src="http://127.0.0.1:9/"><script>document.title="ran"</script>'

const TASKS = [
  staticTask('price', '24', { answer_type: 'currency', question: `What does it cost? ${MARKUP}` }),
  staticTask('"><i id="y">', 'MIT'),
  {
    id: 'book',
    question: 'Book FL1.',
    expected_tools: ['search', { name: 'book', args: { trip: { flight: 'FL1' } } }],
    variants: ['clean', 'tool-error'],
    tools: [
      { name: 'search', returns: MARKUP },
      { name: 'book', returns: {} },
    ],
  },
  {
    id: 'refund',
    question: 'A refund, please.',
    expect: { contains: 'order' },
    turns: [{ question: 'It is 12.', expect: { contains: 'refunded' } }],
  },
]

const AGENT = `const agent = (isGood) => async (question, { context }) => {
  const call = (name, args) => fetch(context.tools.http_url + '/' + name, { method: 'POST', body: JSON.stringify(args) })
  if (context.task_id === 'price') return isGood ? 'It costs $24 a month.' : ${JSON.stringify(`It costs $18 a month. ${MARKUP}`)}
  if (context.task_id === 'refund') return !context.messages ? 'Which order?' : isGood ? 'It is refunded.' : 'No.'
  if (!context.tools) return isGood ? 'GPL' : 'MIT'
  if (!(await call('search', {})).ok) await call('search', {})
  await call('book', { trip: { flight: isGood ? 'FL1' : 'FL2' } })
  return 'Done.'
}
export const good = agent(true), bad = agent(false)`

function run(work, name, ...args) {
  const flags = ['--name', name, '--repeat', '2', '--concurrency', '1', ...args]
  return cli(work, ['run', 'pack.json', '--target', `agent.mjs:${name}`, ...flags])
}

describe('the HTML report', () => {
  it("gives a run's verdict, causes and evidence, with everyone's text as text", async () => {
    const work = project({ 'pack.json': TASKS, 'agent.mjs': AGENT })
    expect((await run(work, 'bad', '--report', 'r.html', '--meta', `${MARKUP.replaceAll('=', '')}=1`)).code).toBe(1)
    const { page, section, verdict } = await openReport(work.path('r.html'))
    expect(await verdict.innerText()).toMatch(/^Gate missed\s+20% passed.*2 passed, 8 failed/s)
    expect(await section('What to fix next').locator('b').allInnerTexts()).toEqual([
      'Wrong arguments: tool.book',
      'Wrong value',
      'Text mismatch: expect.contains',
    ])
    expect(await page.getByRole('row', { name: /^book/ }).getByRole('img', { name: '2 failed' }).count()).toBe(2)

    const card = (task) => page.locator('.card', { has: page.locator('summary').getByText(task, { exact: true }) })
    expect(await card('price').locator('mark').allInnerTexts()).toEqual(['$18', '24'])
    expect(await card('price').innerText()).toContain(`It costs $18 a month. ${MARKUP}`)
    const differences = card('book').first().locator('.compared td')
    expect(await differences.allInnerTexts()).toEqual(['trip.flight', '"FL2"', '"FL1"'])
    expect(await page.locator('#x, #y, img, script, a:not([href^="#"])').count()).toBe(0)
    expect(await page.title()).toBe('Gate missed · bad · Checkride')

    const failedTurn = card('refund').locator('.focus', { hasText: 'It is 12.' })
    expect(await failedTurn.isVisible()).toBe(false)
    await page.emulateMedia({ media: 'print' })
    expect(await failedTurn.isVisible()).toBe(true)
    await page.emulateMedia({ media: 'screen' })
    await section('What to fix next').getByRole('link', { name: 'refund' }).click()
    await failedTurn.waitFor()
  })

  it('sets a run beside its baseline, now and later, with scripts off', async () => {
    const work = project({ 'pack.json': TASKS, 'agent.mjs': AGENT })
    await run(work, 'good')
    work.write('pack.json', [...TASKS, staticTask('new', 'MIT')])
    await run(work, 'bad', '--baseline', 'good', '--report', 'r.html', '--summary', 's.json')
    expect(work.json('s.json').comparison.regressions).toHaveLength(4)
    await cli(work, ['report', 'bad', '--report', 'again.html'])
    expect(work.read('again.html')).toBe(work.read('r.html'))

    const { page, section, verdict } = await openReport(work.path('r.html'), {
      javaScriptEnabled: false,
      colorScheme: 'dark',
    })
    expect(await verdict.innerText()).toMatch(/^Gate missed\s+4 of 5 cells got worse/)
    expect(await section('Improvements').getByRole('rowheader').innerText()).toBe('"><i id="y">')
    expect(await section('Not compared').innerText()).toMatch(/new\s+only in the candidate/)
    const diverging = page.locator('.divergence + tr')
    expect(await diverging.nth(0).locator('del, ins').allInnerTexts()).toEqual(expect.arrayContaining(['24 ', '18 ']))
    expect(await diverging.nth(1).locator('del, ins').allInnerTexts()).toEqual(['"FL1"', '"FL2"'])

    const { stdout } = await cli(work, ['compare', 'good', 'bad', 'book'])
    expect(stdout).toContain('book [tool-error]  At call 3, book: trip.flight went from "FL1" to "FL2".')
    expect((await cli(work, ['compare', 'good', 'bad', 'boko'])).stderr).toContain('did you mean "book"?')
  })

  it('stays small for a huge results file, shows the step that failed, and counts what it leaves out', async () => {
    const calls = Array.from({ length: 10_000 }, (_, page) => toolCall('read', { page }))
    const long = { verdict: 'loop', tool_calls: calls, failed_step: 7001, answer: 'word '.repeat(200_000) }
    const many = Array.from({ length: 5000 }, (_, n) =>
      attemptLine(`t${n}`, { verdict: n % 2 ? 'correct' : 'no_answer' }),
    )
    const work = project({ 'out.jsonl': resultsFile([attemptLine('long', long), ...many]) })
    expect((await cli(work, ['report', 'out.jsonl', '--report', 'r.html'])).code).toBe(0)
    expect(statSync(work.path('r.html')).size).toBeLessThan(1_000_000)
    const { page, verdict } = await openReport(work.path('r.html'))
    expect(await verdict.innerText()).toMatch(/^2,501 attempts failed/)
    expect(await page.locator('.focus').textContent()).toContain('read({"page":7000})')
    const notes = (await page.locator('.left-out, .gap').allTextContents()).join('\n')
    for (const note of ['3,001 more tasks', '2,401 more failures', '6,992 earlier calls', '998,500 more characters']) {
      expect(notes).toContain(note)
    }
  })

  it('ranks the targets of a file that holds several, and shows the gate that was asked for', async () => {
    const side = (target, verdict) =>
      Array.from({ length: 12 }, (_, n) => attemptLine(`t${n}`, { target, verdict, run_id: target }))
    const work = project({
      'both.jsonl': resultsFile([...side('old', 'loop'), ...side('new', 'correct')]),
      'one.jsonl': resultsFile([...side('new', 'correct'), attemptLine('x', { target: 'new', verdict: 'loop' })]),
    })
    await cli(work, ['report', 'both.jsonl', '--report', 'both.html', '--junit', 'both.xml'])
    const { page, verdict } = await openReport(work.path('both.html'))
    expect(await verdict.innerText()).toMatch(/^new ranks first/)
    expect(await page.locator('.grid thead th').allInnerTexts()).toEqual(['Task', 'old', 'new', 'Passed'])
    expect(work.read('both.xml')).toContain('name="old: t0"')
    await cli(work, ['report', 'one.jsonl', '--report', 'one.html', '--fail-under', '0.9'])
    expect(work.read('one.html')).toContain('<title>Gate met')
  })
})
