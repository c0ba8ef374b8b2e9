import type { Findings } from '../../../../src-shared/checks/findings.ts'
import { type Evidence, emptyEvidence } from '../../../../src-shared/evidence/evidence.ts'
import type { Reading } from '../../../../src-shared/evidence/reading.ts'
import { type Reply, textReply } from '../../../../src-shared/evidence/turn.ts'
import { type Task, taskSchema } from '../../../../src-shared/pack/task.ts'

const NOW = '2031-05-01T09:00:00.000Z'

export function taskOf(fields: object = {}): Task {
  return taskSchema.parse({
    id: 't',
    question: 'What is it?',
    ground_truth: { method: 'static', value: 'x' },
    ...fields,
  })
}

export function readingOf(value: string, fields: Partial<Reading> = {}): Reading {
  const unused = { snippet: null, final_url: null, body_sha256: null, document: null, problem: null, repair: null }
  return { status: 'verified', method: 'static', value, candidates: [], read_at: NOW, ...unused, ...fields }
}

export function evidenceOf(
  truth: string,
  said: string | Partial<Reply> | null,
  fields: Partial<Evidence> = {},
): Evidence {
  const reply = said === null ? null : typeof said === 'string' ? textReply(said) : { ...textReply(null), ...said }
  const turns = [{ reply, failure: null, latency_ms: 1, log: '' }]
  return { ...emptyEvidence(NOW), turns, readings: [readingOf(truth)], ...fields }
}

export function verdictOf({ checks }: Findings): string {
  const open = checks.filter(({ required, passed }) => required && passed !== true)
  return (open.find(({ passed }) => passed === false) ?? open[0])?.otherwise ?? 'correct'
}
