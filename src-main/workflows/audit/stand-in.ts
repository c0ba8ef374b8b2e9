import type { Step } from '../../../src-shared/checks/browser/schema.ts'
import type { Task } from '../../../src-shared/pack/task.ts'
import type { Agent, Call } from '../../agents/agent.ts'
import { builtInAgent } from '../../agents/builtin.ts'
import { within } from '../../observers/browser/cdp.ts'
import { wholeTexts } from '../../observers/browser/conceal.ts'
import { maySaveLate } from '../../observers/browser/late-saves.ts'
import { MARKUP_SCRIPT, type Traces } from '../../observers/browser/outcome/outcome.ts'
import { STORAGE_SCRIPT } from '../../observers/browser/outcome/storage.ts'
import { PageState } from '../../observers/browser/page-state.ts'
import type { Session } from '../../observers/browser/session.ts'
import { runSteps } from '../../observers/browser/steps/run-steps.ts'
import type { Hand, Slip } from './slips.ts'

/** One attempt of `audit`'s own, and what came of it. Without a slip, it follows the reference. */
export interface Errand {
  slip?: Slip | undefined
  /** It does nothing, as `builtin:null` does. */
  isIdle?: boolean
  deed?: string | null
  traces?: Traces
  /** Passwords and masked text. */
  hidden?: string[]
  /** The lines of the last page. */
  page?: string[]
}

/** A wrong agent often waits for what will never come. */
const STILL_MS = 1000
const ANSWER_MS = 5000

function handIn(session: Session, task: Task, { signal }: Call): Hand {
  return {
    take: async (steps: readonly Step[]) =>
      (await runSteps(session, steps, { signal, stillMs: STILL_MS, files: task.loaded?.uploads })) === null,
    async ask(work, ...args) {
      for (const frame of session.activeTab?.frames.values() ?? []) {
        const answer = await within(ANSWER_MS, frame.ask(work, ...args))
        if (answer) return answer
      }
      return null
    },
  }
}

/** Does the errands, by the ids of their attempts, and notes what each leaves behind. */
export function errandRunner(errands: ReadonlyMap<string, Errand>): Agent {
  const reference = builtInAgent({ use: 'builtin:reference', name: 'reference', folder: '.' })
  const idle = builtInAgent({ use: 'builtin:null', name: 'null', folder: '.' })
  return {
    close: () => reference.close(),
    async converse(signal) {
      const [conversation, idling] = [await reference.converse(signal), await idle.converse(signal)]
      return {
        end: () => conversation.end(),
        async ask(request, call) {
          const errand = errands.get(request.context.attempt_id)
          if (errand?.isIdle) return idling.ask(request, call)
          const { task, session } = call.internals?.() ?? {}
          if (!errand || !task?.browser || !session || request.context.messages) return conversation.ask(request, call)
          const storage = new PageState(session, [{ script: STORAGE_SCRIPT }])
          const [before] = await storage.begin(call.signal)
          const markup = await within(ANSWER_MS, session.evaluate<string>(MARKUP_SCRIPT))
          errand.deed = await errand.slip?.(handIn(session, task, call))
          // The reference still makes the task's calls, and gives its reply.
          const rest = errand.slip ? { ...task, browser: { ...task.browser, reference: [] } } : task
          const reply = await conversation.ask(request, { ...call, internals: () => ({ task: rest, session }) })
          if (errand.deed === null) return reply
          // Audit compares all requests, whether or not the task checks them.
          await session.linger(() => maySaveLate(task, session.events, true))
          await session.settle()
          const [after] = await storage.read()
          const tab = session.activeTab
          const outlines = [...(tab?.frames.values() ?? [])].map((frame) =>
            within(
              ANSWER_MS,
              frame.ask((probe) => probe.outline()),
            ),
          )
          errand.page = [URL.parse(tab?.url ?? '')?.pathname ?? '', ...(await Promise.all(outlines))]
            .join('\n')
            .split('\n')
          errand.traces = {
            events: [...session.events],
            startUrl: session.startUrl,
            markup,
            storage: { before, after },
          }
          errand.hidden = wholeTexts(session.concealed)
          return reply
        },
      }
    },
  }
}
