/**
 * @typedef {{ passed: number, failed: number, skipped: number }} Tally
 * @typedef {{ testResults: { status: string, assertionResults: { status: string }[] }[] }} VitestReport
 */

/**
 * Counts vitest's results. Whatever went wrong outside a test counts as a failure too: a file that did not load,
 * a hook that threw, an unhandled error, a runner that died, or a run in which nothing was tested.
 * @param {VitestReport | null} report
 * @param {boolean} exitedCleanly
 * @returns {Tally}
 */
export function tallyTests(report, exitedCleanly) {
  const tally = { passed: 0, failed: 0, skipped: 0 }
  for (const file of report?.testResults ?? []) {
    const failedBefore = tally.failed
    for (const { status } of file.assertionResults) {
      if (status === 'passed') tally.passed++
      else if (status === 'skipped' || status === 'todo') tally.skipped++
      else tally.failed++
    }
    if (file.status === 'failed' && tally.failed === failedBefore) tally.failed++
  }
  if (tally.failed === 0 && (!exitedCleanly || tally.passed === 0)) tally.failed++
  return tally
}

/**
 * @param {Tally} tally
 * @returns {string}
 */
export function formatTally({ passed, failed, skipped }) {
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`
}
