import axe from 'axe-core'
import { expect } from 'vitest'

/** Fails on what axe calls serious or critical, in the window as it stands. */
export async function expectAccessible(page) {
  // Evaluated through the debugger, since the page's policy allows no script but its own.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }))
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`))
  expect(findings).toEqual([])
}
