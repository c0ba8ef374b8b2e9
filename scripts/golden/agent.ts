import { chromium } from 'playwright-core'

export interface Context {
  browser?: { cdp_url: string }
  tools?: { http_url: string }
}

async function subscribe(cdpUrl: string, isGood: boolean): Promise<void> {
  const browser = await chromium.connectOverCDP(cdpUrl)
  const page = browser.contexts()[0]?.pages()[0]
  await page?.getByLabel('Email').fill('pat@example.test')
  if (isGood) await page?.getByRole('button', { name: 'Subscribe' }).click()
  await browser.close()
}

/** Does each of the golden tasks rightly, or with one mistake. */
export async function answer({ browser, tools }: Context, isGood: boolean): Promise<string> {
  if (browser) await subscribe(browser.cdp_url, isGood)
  else if (tools) {
    const body = JSON.stringify({ order: isGood ? 7 : 8 })
    for (const name of ['find_order', 'refund']) await fetch(`${tools.http_url}/${name}`, { method: 'POST', body })
  } else return isGood ? 'It costs $19.' : 'It costs $29.'
  return 'Done.'
}
