import { judgeGate } from '../../../src-shared/results/gate.ts'
import { checkOutputs, type OutputFiles } from '../../reports/outputs.ts'
import { writeAndList } from '../conclude.ts'
import { EXIT, type ExitCode } from '../exit-codes.ts'
import { type StoreOption, usingResults } from '../lookup.ts'
import { askedGate, type GateOptions } from '../options.ts'
import { GATE_EXIT, printGate, printSummary } from '../views/outcome.ts'

export async function report(reference: string, options: OutputFiles & StoreOption & GateOptions): Promise<ExitCode> {
  checkOutputs(options)
  return usingResults(reference, options, async (results) => {
    printSummary(results.summary)
    await writeAndList(results, options)
    const gate = askedGate(options)
    if (gate === null) return EXIT.ok
    const outcome = judgeGate(results.summary, { planned: results.run?.planned ?? 0, settings: { gate } })
    printGate(outcome)
    return GATE_EXIT[outcome.result]
  })
}
