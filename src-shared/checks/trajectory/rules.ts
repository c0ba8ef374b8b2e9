import type { ToolLog } from '../../evidence/tool-log.ts'
import { matchesGlob } from '../../text/glob.ts'
import { turnsOf } from '../turns.ts'
import type { ArgsMode } from './arguments.ts'
import { loggedNames } from './names.ts'
import type { Order } from './pairing.ts'
import type { ToolTask } from './schema.ts'
import { type ExpectedCall, expectedCalls, forbiddenCalls, groupsOf } from './schema.ts'

const DEFAULT_LOOP_LIMIT = 3

/** How one turn's calls are judged, with every default filled in. */
export interface Rules {
  /** Null when the turn has no `expected_tools`. */
  groups: ExpectedCall[][] | null
  order: Order
  args: ArgsMode
  /** A name may be a glob. */
  forbidden: ExpectedCall[]
  /** The tools that this turn or an earlier one expects. A glob may spare them. */
  expected: string[]
  /** Names or globs. */
  writes: string[]
  loopLimit: number
  shouldComplete: boolean
  /** Whether the turn cannot be judged without knowing its calls. */
  needsCalls: boolean
}

/** Whether the calls go through Checkride, so that the agent need not report them. */
export const seesCalls = ({ tools, servers }: ToolTask): boolean => tools !== undefined || servers !== undefined

export function isToolTask(task: ToolTask): boolean {
  if (seesCalls(task) || task.max_steps !== undefined) return true
  return turnsOf(task).some(({ expected_tools, trajectory }) => expected_tools || trajectory)
}

/** The tool that a fault variant hits. A task without one cannot be run under such a variant. */
export function toolToBreak(task: ToolTask): string | undefined {
  return seesCalls(task) ? (task.fault_tool ?? turnsOf(task).flatMap(expectedCalls)[0]?.name) : undefined
}

/** A name has no segments, so a star stands for anything. */
export function isNamedBy(glob: string, name: string): boolean {
  return glob === name || (glob.includes('*') && matchesGlob(glob.replaceAll('*', '**'), name))
}

export function isWrite(name: string, writes: readonly string[]): boolean {
  return writes.some((glob) => isNamedBy(glob, name))
}

/** Once a task expects one tool that its server calls a write, all such tools are. */
function declaredWrites(task: ToolTask, log: ToolLog | undefined): string[] {
  const tools = (log?.servers ?? []).flatMap(({ name, writes }) =>
    writes.map((tool_name) => loggedNames({ tool_name, server: name })),
  )
  const expected = new Set(
    turnsOf(task)
      .flatMap(expectedCalls)
      .map(({ name }) => name),
  )
  return tools.flat().some((name) => expected.has(name)) ? tools.flatMap((names) => names.slice(0, 1)) : []
}

/**
 * The rules of each turn. The task's `forbidden`, `writes` and `loop_limit` guard later turns too, unless they give
 * their own; a tool is no longer forbidden outright once a turn has expected it.
 */
export function rulesOf(task: ToolTask, log?: ToolLog): Rules[] {
  const hostedWrites = (task.tools ?? []).flatMap(({ name, writes }) => (writes ? name : []))
  let guarded = forbiddenCalls(task)
  let expected: string[] = []
  return turnsOf(task).map((turn) => {
    const { order = 'in_order', args = 'superset', should_complete = true, ...own } = turn.trajectory ?? {}
    const groups = turn.expected_tools ? groupsOf(turn) : null
    guarded = guarded.filter(
      ({ name, args }) => args || !groups?.some((group) => group.some((call) => call.name === name)),
    )
    expected = [...expected, ...expectedCalls(turn).map(({ name }) => name)]
    const forbidden = own.forbidden ? forbiddenCalls(turn) : guarded
    const writes = [...(own.writes ?? task.trajectory?.writes ?? declaredWrites(task, log)), ...hostedWrites]
    return {
      groups,
      order,
      args,
      forbidden,
      expected,
      writes,
      loopLimit: own.loop_limit ?? task.trajectory?.loop_limit ?? DEFAULT_LOOP_LIMIT,
      shouldComplete: should_complete,
      needsCalls: Boolean(
        groups ||
          turn.trajectory ||
          forbidden.length + writes.length > 0 ||
          task.max_steps !== undefined ||
          seesCalls(task),
      ),
    }
  })
}
