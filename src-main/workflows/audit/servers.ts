import { loggedNames } from '../../../src-shared/checks/trajectory/names.ts'
import { isNamedBy } from '../../../src-shared/checks/trajectory/rules.ts'
import { expectedCalls, forbiddenCalls } from '../../../src-shared/checks/trajectory/schema.ts'
import { turnsOf } from '../../../src-shared/checks/turns.ts'
import { UserError } from '../../../src-shared/problem.ts'
import type { AuditProblem } from '../../../src-shared/results/audit.ts'
import type { ListedServer } from '../../../src-shared/results/servers.ts'
import { quoted } from '../../../src-shared/text/excerpt.ts'
import { nearest } from '../../../src-shared/text/nearest.ts'
import type { ChosenTask } from '../../engine/run/select.ts'
import type { ServerLister } from '../list-servers.ts'

/** Whether the task's servers start, and offer each tool that it names. A misspelt forbidden tool would guard nothing. */
export async function auditServers(
  chosen: ChosenTask,
  lister: ServerLister,
  signal: AbortSignal,
): Promise<{ servers: ListedServer[]; problems: AuditProblem[] }> {
  const { task } = chosen
  try {
    const servers = await lister.of(chosen, signal)
    const served = servers.flatMap((server) =>
      server.tools.flatMap(({ name }) => loggedNames({ tool_name: name, server: server.name })),
    )
    const offered = [...(task.tools ?? []).map(({ name }) => name), ...served]
    const named = turnsOf(task).flatMap((turn) =>
      [...expectedCalls(turn), ...forbiddenCalls(turn)].map(({ name }) => name),
    )
    const unknown = [...new Set([...named, task.fault_tool ?? []].flat())].filter(
      (name) => !offered.some((tool) => isNamedBy(name, tool)),
    )
    const problems = unknown.map((name) => ({
      problem: `No server offers the tool ${quoted(name)}.`,
      repair:
        offered.length > 0 ? `did you mean "${nearest(name, offered)}"?` : 'check the servers with "checkride doctor"',
    }))
    return { servers, problems }
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return { servers: [], problems: error.problems.map(({ message, fix }) => ({ problem: message, repair: fix })) }
  }
}
