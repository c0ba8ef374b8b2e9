import { randomUUID } from 'node:crypto'
import { withVariables } from '../../src-shared/pack/variables.ts'
import type { AgentRequest } from '../agents/agent.ts'
import type { Job } from './job.ts'
import type { Rig } from './rig.ts'

/** Built from a list of what the agent may see, so that nothing added to tasks later can leak by default. */
export function requestFor({ task: written, variables, attempt_id }: Job, rigs: readonly Rig[]): AgentRequest {
  const task = withVariables(written, variables)
  const { id, question, required_source = null, answer_type, labels } = task
  const context = Object.assign({}, task.context, ...rigs.map((rig) => rig.context))
  return {
    question,
    // A resumed attempt keeps its id, but must not continue the conversation that was cut off.
    context: { ...context, task_id: id, attempt_id, conversation_id: randomUUID() },
    task: task.ground_truth ? { id, question, required_source, answer_type, labels } : question,
  }
}
