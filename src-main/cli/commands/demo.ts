import { UserError } from '../../../src-shared/problem.ts'
import { type DemoStep, runDemo } from '../../demo/demo.ts'
import { type Results, storedResults } from '../../reports/results.ts'
import { storeArgument, watched } from '../conclude.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingStore } from '../lookup.ts'
import { paint, print } from '../terminal.ts'
import { columns } from '../views/layout.ts'
import { printSummary, printTroubles } from '../views/outcome.ts'

function surprisesIn({ plantedFailures }: DemoStep, { rows }: Results): string[] {
  const expected = (taskId: string): string => (plantedFailures.includes(taskId) ? 'failed' : 'passed')
  return rows.filter(({ task_id, status }) => status !== expected(task_id)).map(({ task_id }) => task_id)
}

function printNextSteps(options: StoreOption): void {
  print(`\n${paint.bold('Next')}`)
  print(
    columns([
      [`  checkride show demo-buggy stars${storeArgument(options)}`, paint.dim('the evidence behind one verdict')],
      ['  checkride init', paint.dim('a pack and an agent of your own to start from')],
    ]),
  )
}

export function demo(options: StoreOption): Promise<ExitCode> {
  return usingStore(options, (store) =>
    watched(store, async (control) => {
      const surprises: string[] = []
      await runDemo(control, {
        before: ({ introduction }) => print(`\n${paint.cyan(introduction)}\n`),
        async after(step, run) {
          const results = await storedResults(store, run)
          await printTroubles(results, store)
          printSummary(results.summary)
          surprises.push(...surprisesIn(step, results))
        },
      })
      if (control.signal.aborted) return EXIT.interrupted
      if (surprises.length > 0) {
        throw new UserError({
          message: `the demo did not go as planned for ${[...new Set(surprises)].join(', ')}`,
          fix: '"checkride doctor" checks this machine',
        })
      }
      printNextSteps(options)
      return EXIT.ok
    }),
  )
}
