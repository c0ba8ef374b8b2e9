import { brotliCompressSync, gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { cli } from '../../support/cli.ts'
import { project } from '../../support/project.ts'
import { deadUrl, serve } from '../../support/server.ts'

const PRICING = `<!doctype html><title>Plans</title>
<section id="basic"><h2>Basic</h2><b class="price" data-cents="900">$9</b></section>${'<p>filler</p>'.repeat(60)}
<section id="pro"><h2>Pro</h2><b class="price" data-cents="129999">$1,299.99</b></section>
<p class="maker">Ben &amp; Co</p><script>const hidden = "$5"</script>`

const LATIN1 = Buffer.from('Stadt: Köln.', 'latin1')

const PAGES = {
  '/pricing': [PRICING, { 'content-type': 'text/html' }],
  '/repo': [
    '{"name":"kit","version":1.10,"id":9007199254740993,"open":0,"ok":false,"no":null,"tags":[{"v":"a"},{"v":"b"}]}',
  ],
  '/latin1': [LATIN1, { 'content-type': 'text/plain; charset=iso-8859-1' }],
  '/meta': [Buffer.concat([Buffer.from('<meta charset="windows-1252">'), LATIN1]), { 'content-type': 'text/html' }],
  '/utf16': [Buffer.from('\ufeff{"city":"Köln"}', 'utf16le'), { 'content-type': 'application/json' }],
  '/gzip': [gzipSync('{"n":7}'), { 'content-encoding': 'gzip' }],
  '/brotli': [brotliCompressSync('{"n":8}'), { 'content-encoding': 'br' }],
  '/bomb': [gzipSync(Buffer.alloc(33 * 1024 * 1024, 32)), { 'content-encoding': 'gzip' }],
  '/letters': [`${'a'.repeat(60)}!`],
  '/moved': ['', { location: '/repo' }, 301],
  '/circle': ['', { location: '/circle' }, 302],
  '/gone': ['', {}, 404],
  '/down': ['', {}, 500],
}

/** Audits one task for each `[ground_truth, other fields]`, and gives the lines by task. */
async function audited(cases, files = {}) {
  const site = await serve(({ path }, response) => {
    const [body, headers = {}, status = 200] = PAGES[path]
    response.writeHead(status, headers).end(body)
  })
  const tasks = Object.entries(cases).map(([id, [truth, fields]]) => ({
    id,
    question: `What is ${id}?`,
    stability: 'volatile',
    ground_truth: truth.url?.startsWith('/') ? { ...truth, url: site.url + truth.url } : truth,
    ...fields,
  }))
  const work = project({ 'packs/pack.json': tasks, ...files })
  const result = await cli(work, ['audit', 'packs/pack.json', '--output', 'audit.jsonl', '--concurrency', '16'])
  return { ...result, site, lines: Object.fromEntries(work.lines('audit.jsonl').map((line) => [line.task_id, line])) }
}

const each = (lines, pick) => Object.fromEntries(Object.entries(lines).map(([id, line]) => [id, pick(line)]))
const json = (url, field, more) => ({ method: 'http_json', url, field, ...more })
const regex = (url, pattern, more) => ({ method: 'http_regex', url, regex: pattern, ...more })
const css = (selector, more) => ({ method: 'http_css', url: '/pricing', selector, ...more })
const command = (run, more) => ({ method: 'command', run, ...more })
const MONEY = { answer_type: 'currency' }

test('every method reads its value as the source wrote it', async () => {
  const { code, lines, site } = await audited(
    {
      static: [{ method: 'static', value: '007' }],
      digits: [json('/repo', 'version')],
      long: [json('/repo', 'id'), { answer_type: 'number' }],
      zero: [json('/repo', 'open'), { answer_type: 'number' }],
      false: [json('/repo', 'ok')],
      index: [json('/repo', 'tags.1.v')],
      python: [regex('/pricing', '(?P<plan>PRO)</h2>')],
      required: [regex('/pricing', '>\\$([0-9,.]+)', { require_near_text: ['Pro'] }), MONEY],
      rejected: [regex('/pricing', '>\\$([0-9,.]+)', { reject_near_text: ['Pro'] }), MONEY],
      first: [css('.price'), { ...MONEY, oracle_policy: { require_single_candidate: false } }],
      attribute: [css('#pro .price', { attribute: 'data-cents' })],
      narrowed: [css('#pro', { regex: '\\$([0-9,.]+)' }), MONEY],
      entity: [css('.maker')],
      output: [command("node -p \"fs.readFileSync('truth.txt','utf8')\"")],
      field: [command('node -p "JSON.stringify({a:[5]})"', { field: 'a.0' })],
      latin1: [regex('/latin1', 'Stadt: ([^.]+)')],
      meta: [regex('/meta', 'Stadt: ([^.]+)')],
      utf16: [json('/utf16', 'city')],
      gzip: [json('/gzip', 'n')],
      brotli: [json('/brotli', 'n')],
      moved: [json('/moved', 'name')],
    },
    { 'packs/truth.txt': 'beside the pack\r\n' },
  )
  expect(each(lines, ({ value }) => value)).toEqual({
    static: '007',
    digits: '1.10',
    long: '9007199254740993',
    zero: '0',
    false: 'false',
    index: 'b',
    python: 'Pro',
    required: '1,299.99',
    rejected: '9',
    first: '$9',
    attribute: '129999',
    narrowed: '1,299.99',
    entity: 'Ben & Co',
    output: 'beside the pack',
    field: '5',
    latin1: 'Köln',
    meta: 'Köln',
    utf16: 'Köln',
    gzip: '7',
    brotli: '8',
    moved: 'kit',
  })
  expect(code).toBe(0)
  expect(lines.moved).toMatchObject({ status: 'verified', final_url: `${site.url}/repo`, snippet: 'name: kit' })
  expect(lines.moved.body_sha256).toMatch(/^[0-9a-f]{64}$/)
  expect(site.requests.filter(({ path }) => path === '/pricing')).toHaveLength(1)
})

test('a reading that cannot be trusted has a status, a problem and a repair', async () => {
  const { code, lines, stdout } = await audited({
    misspelt: [json('/repo', 'verison')],
    list: [json('/repo', 'tags')],
    null: [json('/repo', 'no')],
    html: [json('/pricing', 'price')],
    unmatched: [regex('/pricing', 'Team ([0-9]+)')],
    guarded: [regex('/pricing', '>\\$([0-9,.]+)', { require_near_text: ['Enterprise'] })],
    selector: [css('.cost')],
    syntax: [css('b[')],
    several: [css('.price'), MONEY],
    cut: [regex('/pricing', 'Pro</h2>.*?\\$([0-9]+)'), MONEY],
    words: [css('.maker'), { answer_type: 'number' }],
    slow: [regex('/letters', '^(a+)+$')],
    bomb: [json('/bomb', 'n')],
    failing: [command('node -e "process.exit(3)"')],
    silent: [command('node -e 0')],
    gone: [json('/gone', 'n')],
    down: [json('/down', 'n')],
    circle: [json('/circle', 'n')],
    refused: [json(await deadUrl(), 'n')],
  })
  expect(each(lines, ({ status }) => status)).toEqual({
    misspelt: 'selector_broken',
    list: 'selector_broken',
    null: 'selector_broken',
    html: 'selector_broken',
    unmatched: 'selector_broken',
    guarded: 'selector_broken',
    selector: 'selector_broken',
    syntax: 'selector_broken',
    several: 'ground_truth_ambiguous',
    cut: 'low_confidence',
    words: 'low_confidence',
    slow: 'oracle_failed',
    bomb: 'oracle_failed',
    failing: 'oracle_failed',
    silent: 'oracle_failed',
    gone: 'source_unreachable',
    down: 'source_unreachable',
    circle: 'source_unreachable',
    refused: 'source_unreachable',
  })
  expect(code).toBe(1)
  for (const { ok, problems, at } of Object.values(lines)) {
    expect([ok, at.file]).toEqual([false, 'packs/pack.json'])
    expect(problems).toEqual([{ problem: expect.stringMatching(/\w/), repair: expect.stringMatching(/\w/) }])
  }
  expect(lines.several.candidates).toEqual(['$9', '$1,299.99'])
  expect(stdout).toContain('did you mean "version"?')
})

test('audit finds a value that moves, an unset variable and prose that nothing can pass, and writes tables', async () => {
  const site = await serve(({ count }) => ({ n: count * 100, name: '=1+1 | <b>' }))
  const work = project({
    'pack.json': [
      { id: 'moving', question: 'How many?', answer_type: 'number', ground_truth: json(site.url, 'n') },
      { id: 'steady', question: 'Who?', ground_truth: json(site.url, 'name') },
      { id: 'unset', question: 'Where?', ground_truth: json(`\${NOT_SET_ANYWHERE}/a`, 'n') },
      { id: 'prose', question: 'Why?', expect: { contains: ['no refund'], not_contains: ['refund'] } },
    ],
  })
  const { code } = await cli(work, [
    'audit',
    'pack.json',
    '--output',
    'a.jsonl',
    '--markdown',
    'a.md',
    '--csv',
    'a.csv',
  ])
  const [moving, steady, unset, prose] = work.lines('a.jsonl')
  expect(code).toBe(1)
  expect(moving).toMatchObject({ status: 'conflicting_values', candidates: ['100', '200'] })
  expect(steady.status).toBe('verified')
  expect(unset.problems[0].problem).toContain('NOT_SET_ANYWHERE')
  expect(prose.problems[0].problem).toContain('No reply can pass')
  expect(work.read('a.md')).toContain('=1+1 \\| &lt;b&gt;')
  expect(work.read('a.csv')).toContain("'=1+1 | <b>")
})
