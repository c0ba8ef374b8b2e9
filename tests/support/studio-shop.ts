import { chromium } from 'playwright-core'
import { cli } from './cli.ts'
import { project } from './project.ts'
import { serve } from './server.ts'

const PACK = `name: shop
tasks:
  - id: price
    question: What does a lamp cost, in dollars?
    answer_type: number
    ground_truth: { method: static, value: 12 }
  - id: refund
    question: Refund order 7.
    expected_tools: [find_order, { name: refund, args: { order: 7 } }]
    tools: [{ name: find_order }, { name: refund }]
  - id: sign-up
    question: Sign up as Pat.
    browser:
      fixture: form.html
      checkpoints:
        - { id: named, find: { label: Name }, value: Pat }
        - { id: greeted, find: { role: status }, contains: Welcome }
`

function form(markup) {
  return `<!doctype html><h1>${markup.replaceAll('<', '&lt;')}</h1>
    <label>Name <input></label> <button>Join</button> <p role="status"></p>
    <script>
      const [input, button, status] = document.querySelectorAll('input, button, p')
      button.onclick = () => { status.textContent = 'Welcome, ' + input.value }
    </script>`
}

async function signUp({ cdp_url }, name) {
  const browser = await chromium.connectOverCDP(cdp_url)
  const [tab] = browser.contexts()[0].pages()
  await tab.getByLabel('Name').fill(name)
  await tab.getByRole('button').click()
  await tab.getByText('Welcome').waitFor()
}

/**
 * A project with one task of each kind, and an agent that does them right at `/good` and wrong at `/bad`.
 * Its page and replies hold markup which, if it were ever drawn, would call `outside`.
 */
export async function shop() {
  const outside = await serve(() => '')
  const markup = `<img id=x src=${outside.url}><script>document.title='ran'</script>`
  const agent = await serve(async ({ path, json: { context } }) => {
    const isGood = path === '/good'
    if (context.browser) await signUp(context.browser, isGood ? 'Pat' : 'Kim')
    for (const tool of context.tools ? ['find_order', 'refund'] : []) {
      const body = JSON.stringify({ order: isGood || tool === 'find_order' ? 7 : 8 })
      await fetch(`${context.tools.http_url}/${tool}`, { method: 'POST', body })
    }
    const value = isGood ? 12 : 13
    return { value, answer: `A lamp costs ${value} dollars. ${markup}` }
  })
  const files = project({ 'shop.yaml': PACK, 'form.html': form(markup) })
  const run = (name, ...flags) =>
    cli(files, ['run', 'shop.yaml', '--target', `${agent.url}/${name}`, '--name', name, ...flags])
  return { files, agent, outside, markup, run }
}
