import { parse } from 'csv-parse/sync'
import { describe, expect, it } from 'vitest'
import { attemptLine, resultsFile } from '../../support/attempts.ts'
import { cli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'

const NOISY = '<img src=x> | @everyone #12 [a](http://a.test) **b** `c`\n# d'
const rowsOf = (text) => parse(text, { bom: true, columns: true })

describe('Markdown and CSV', () => {
  it("give a run's verdict first, and keep text from becoming markup or a formula", async () => {
    const work = project({
      'out.jsonl': resultsFile([
        attemptLine('my_task', { verdict: 'agent_error', error: NOISY }),
        attemptLine('=1+1', { answer: '@SUM(A1), "é"\n2', claim: '-8' }),
        attemptLine('long', { answer: 'x'.repeat(40_000) }),
      ]),
    })
    await cli(work, ['report', 'out.jsonl', '--markdown', 'r.md', '--csv', 'r.csv'])
    const markdown = work.read('r.md')
    expect(markdown).toMatch(/^## ❌ 1 attempt failed/)
    expect(markdown).toContain(
      '| my_task | 1 of 1 | agent_error |  | &lt;img src=x&gt; \\| @&#8203;everyone \\#&#8203;12 \\[a\\](http:&#8203;//a.test) \\*\\*b\\*\\* \\`c\\` \\# d |',
    )
    expect(work.read('r.csv')).toMatch(/^\ufefftask_id,variant,/)
    const [crashed, formula, long] = rowsOf(work.read('r.csv'))
    expect(crashed).toMatchObject({ status: 'failed', passed: 'false', error: NOISY, cost_usd: '' })
    expect(formula).toMatchObject({ task_id: "'=1+1", answer: '\'@SUM(A1), "é"\n2', claim: '-8', passed: 'true' })
    expect(long.answer).toMatch(/^x{32000}… \(8000 more characters\)$/)
  })

  it('fit a comment on GitHub however much failed, and leave no cell out of the CSV', async () => {
    const name = (n) => `${n} ${'<&>'.repeat(30)}`
    const side = (run_id, from, verdictOf) =>
      resultsFile(
        Array.from({ length: 900 }, (_, n) => attemptLine(name(from + n), { run_id, verdict: verdictOf(from + n) })),
      )
    const work = project({
      'a.jsonl': side('a', 0, (n) => (n % 3 === 0 ? 'loop' : 'correct')),
      'b.jsonl': side('b', 150, (n) => (n % 3 === 1 ? 'loop' : 'correct')),
    })
    await cli(work, ['compare', 'a.jsonl', 'b.jsonl', '--fail-on-regression', '--markdown', 'c.md', '--csv', 'c.csv'])
    await cli(work, ['report', 'b.jsonl', '--markdown', 'b.md'])
    expect(work.read('c.md')).toMatch(/^## ❌ Gate missed: 250 of 750 cells got worse/)
    for (const file of ['b.md', 'c.md']) {
      expect(Buffer.byteLength(work.read(file))).toBeLessThan(65_536)
      expect(work.read(file)).toMatch(/…and \d+ more rows/)
    }
    const counts = Object.entries(Object.groupBy(rowsOf(work.read('c.csv')), ({ change }) => change))
    expect(Object.fromEntries(counts.map(([change, rows]) => [change, rows.length]))).toEqual({
      regression: 250,
      improvement: 250,
      unchanged: 250,
      only_in_baseline: 150,
      only_in_candidate: 150,
    })
  })
})
