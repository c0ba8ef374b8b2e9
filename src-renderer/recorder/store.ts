// The engine holds a recording until it is saved or discarded, and the tab holds what the user has made of it since.
// So neither a reload, nor leaving the screen, nor a cut in the network costs one.
import { create } from 'zustand'
import type { RecorderState } from '../../src-shared/api/authoring.ts'
import type { BrowserCheckpoint } from '../../src-shared/checks/browser/schema.ts'

import type { Problem } from '../../src-shared/problem.ts'
import type { TaskAudit } from '../../src-shared/results/audit.ts'
import { call } from '../api/client.ts'
import { withTrust } from '../app/workspace-store.ts'

const POLL_MS = 200

interface RecorderStore {
  file: string
  stage: 'start' | 'recording' | 'review' | 'saved'
  live: RecorderState | null
  id: string
  question: string
  /** The ids of the checkpoints that the user has unticked. */
  dropped: string[]
  audit: TaskAudit | 'running' | null
  problems: Problem[]
}

export const useRecorder = create<RecorderStore>(() => ({
  file: '',
  stage: 'start',
  live: null,
  id: '',
  question: '',
  dropped: [],
  audit: null,
  problems: [],
}))

function startOver(file: string, problems: Problem[] = []): void {
  useRecorder.setState({ ...useRecorder.getInitialState(), file, problems })
}

/** Closes the browser, if it is open, and forgets what was recorded. */
export function closeRecorder(problems: Problem[] = []): void {
  const { file, stage, audit } = useRecorder.getState()
  if (audit === 'running') void call('tasks.stop', {})
  if (stage === 'recording' || stage === 'review') void call('recorder.discard', { file })
  startOver(file, problems)
}

function show(live: RecorderState | null): void {
  const task = live?.recorded?.task
  if (!live) closeRecorder([{ message: 'the recording was ended elsewhere', fix: 'start it again' }])
  else if (live.problems.length > 0) closeRecorder(live.problems)
  else if (!task) useRecorder.setState({ live, problems: [] })
  else if (task.browser.reference.length === 0)
    closeRecorder([{ message: 'nothing was recorded', fix: 'do the job in the browser before you finish' }])
  else useRecorder.setState({ live, problems: [], stage: 'review', id: task.id, question: task.question })
}

/** Picks up whatever recording the file has, and follows it until the function that this returns is called. */
export function followRecorder(folder: string, file: string): () => void {
  const key = `recording ${folder} ${file}`
  let isFollowed = true
  let isPolling = false

  async function poll(): Promise<void> {
    isPolling = true
    const isWanted = (): boolean => isFollowed && useRecorder.getState().stage === 'recording'
    while (isWanted()) {
      const outcome = await call('recorder.state', { file })
      if (!isWanted()) break
      if (outcome.ok) show(outcome.value)
      else useRecorder.setState({ problems: outcome.problems })
      await new Promise((resolve) => setTimeout(resolve, POLL_MS))
    }
    isPolling = false
  }

  startOver(file)
  useRecorder.setState(JSON.parse(sessionStorage.getItem(key) ?? '{}'))
  const unsubscribe = useRecorder.subscribe(({ stage, audit, ...rest }) => {
    if (stage === 'recording' && !isPolling) void poll()
    if (stage === 'start' || stage === 'recording') sessionStorage.removeItem(key)
    else sessionStorage.setItem(key, JSON.stringify({ ...rest, stage, audit: audit === 'running' ? null : audit }))
  })
  void call('recorder.state', { file }).then((outcome) => {
    if (isFollowed && outcome.ok && outcome.value && useRecorder.getState().stage === 'start')
      useRecorder.setState({ stage: 'recording', live: outcome.value })
  })
  return () => {
    isFollowed = false
    unsubscribe()
    startOver('')
  }
}

export async function startRecording(site: string, login: string): Promise<void> {
  const { file } = useRecorder.getState()
  const problems = await withTrust(async () => {
    const outcome = await call('recorder.start', { file, site, login: login || undefined })
    if (outcome.ok && useRecorder.getState().file === file) useRecorder.setState({ stage: 'recording' })
    return outcome.ok ? [] : outcome.problems
  })
  useRecorder.setState({ problems })
}

/** One that was to be judged before an unticked one has no such moment any more, so any moment will do. */
function keptCheckpoints({ live, dropped }: RecorderStore): BrowserCheckpoint[] {
  const kept = (live?.checkpoints ?? []).map(({ checkpoint }) => checkpoint).filter(({ id }) => !dropped.includes(id))
  return kept.map((one) =>
    typeof one.at === 'object' && dropped.includes(one.at.before) ? { ...one, at: 'any' } : one,
  )
}

/** Hands the reviewed task to `add`, after which the document holds it and the engine need not. */
export function takeTask(id: string, add: (task: object) => void): void {
  const review = useRecorder.getState()
  const { file, live, question, dropped } = review
  const task = live?.recorded?.task
  if (!task) return
  const state = task.state?.filter((one) => !dropped.includes(`state.${one.id}`)) ?? []
  const browser = { ...task.browser, checkpoints: keptCheckpoints(review) }
  const { timezone } = task
  add({ id, question, ...(timezone && { timezone }), ...(state.length > 0 && { state }), browser })
  useRecorder.setState({ id, stage: 'saved', audit: 'running' })
  void call('recorder.discard', { file })
}

/** The variables for the recording's passwords that have no value yet. */
async function unsetPasswords(): Promise<string[]> {
  const names = useRecorder.getState().live?.recorded?.variables ?? []
  const status = names.length > 0 ? await call('keychain.status', { names }) : undefined
  return names.filter((name) => status?.ok && !status.value.sources[name])
}

/** Does nothing while a password is missing. */
export async function auditTask(text: string): Promise<void> {
  const { file, id } = useRecorder.getState()
  useRecorder.setState({ audit: 'running', problems: [] })
  const isReady = (await unsetPasswords()).length === 0
  const isWanted = (): boolean => useRecorder.getState().audit === 'running'
  const outcome = isReady && isWanted() ? await call('tasks.audit', { file, text, task_id: id }) : undefined
  if (!isWanted()) return
  useRecorder.setState(outcome?.ok ? { audit: outcome.value } : { audit: null, problems: outcome?.problems ?? [] })
}
