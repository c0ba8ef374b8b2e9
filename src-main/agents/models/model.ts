import type { Target } from '../../../src-shared/results/run.ts'
import type { Agent } from '../agent.ts'
import { ModelClient } from './client.ts'
import { ModelConversation } from './conversation.ts'

export function modelAgent(target: Target, env: NodeJS.ProcessEnv): Agent {
  const client = new ModelClient(target, env)
  const closing = new Set<Promise<void>>()
  return {
    async converse() {
      const conversation = new ModelConversation(client, target)
      return {
        ask: (request, call) => conversation.ask(request, call),
        end() {
          // What is left of a browser that has already gone is no reason to fail a run.
          const closed: Promise<void> = conversation
            .close()
            .catch(() => {})
            .finally(() => closing.delete(closed))
          closing.add(closed)
        },
      }
    },
    async close() {
      await Promise.all(closing)
    },
  }
}
