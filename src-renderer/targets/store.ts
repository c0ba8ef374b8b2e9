import { create } from 'zustand'
import type { KeyStatus, TargetTest } from '../../src-shared/api/authoring.ts'
import { removeValue, renameKey, setValue } from '../../src-shared/pack/editing/edit.ts'
import { entryAt, type Source, treeAt } from '../../src-shared/pack/editing/source.ts'
import { freshName } from '../../src-shared/pack/editing/tasks.ts'
import { jsonOf, nodeOf } from '../../src-shared/pack/editing/values.ts'
import { isBranch } from '../../src-shared/pack/syntax/tree.ts'
import type { Problem } from '../../src-shared/problem.ts'
import { call } from '../api/client.ts'
import { withTrust } from '../app/workspace-store.ts'
import { Document } from '../editing/document.ts'
import { focusField } from '../editing/form/spot.ts'

interface TargetsState {
  selected: string | null
  /** The target that is being tested, or was last. `result` is null until it has answered. */
  test: { subject: string; result: TargetTest | null } | null
  keys: KeyStatus | null
  keyProblems: Problem[]
}

export const useTargets = create<TargetsState>(() => ({ selected: null, test: null, keys: null, keyProblems: [] }))
export const settings = new Document()

export function namesIn(source: Source | null): string[] {
  return (source && entryAt(source, ['targets'])?.value.entries.map(({ key }) => key)) ?? []
}

export function addTarget(): void {
  const taken = namesIn(settings.use.getState().source)
  const name = freshName('my-agent', (wish) => taken.includes(wish))
  settings.edit((source) => setValue(source, ['targets', name], nodeOf({ use: '' })))
  useTargets.setState({ selected: name })
  focusField(['targets', name, 'use'])
}

export function renameTarget(name: string, next: string): void {
  if (namesIn(settings.use.getState().source).includes(next)) {
    settings.use.setState({
      problems: [{ message: `there is already a target named "${next}"`, fix: 'choose another name' }],
    })
    return
  }
  settings.edit((source) => renameKey(source, ['targets', name], next))
  settings.use.setState({ problems: [] })
  useTargets.setState({ selected: next })
}

export function removeTarget(name: string): void {
  settings.edit((source) => removeValue(source, ['targets', name]))
}

/** `name: URL` is short for `name: {use: URL}`, and has no room for anything else. */
export function spellOut(source: Source, name: string): string {
  const target = treeAt(source, ['targets', name])
  return !target || isBranch(target) ? source.text : setValue(source, ['targets', name], nodeOf({ use: target.text }))
}

/** A test speaks for a target only as it was set up then. */
export function subjectOf(source: Source | null, name: string): string {
  const target = source && treeAt(source, ['targets', name])
  return JSON.stringify([name, target && jsonOf(target)])
}

export async function sendTest(name: string, question: string): Promise<void> {
  const subject = subjectOf(settings.use.getState().source, name)
  const failed = (problems: Problem[]): TargetTest => ({ raw: null, answer: null, latency_ms: 0, problems })
  const refusals = await withTrust(async () => {
    const test = { subject, result: null }
    useTargets.setState({ test })
    const outcome = await call('targets.test', { text: settings.use.getState().source?.text ?? '', name, question })
    const result = outcome.ok ? outcome.value : failed(outcome.problems)
    if (useTargets.getState().test === test) useTargets.setState({ test: { subject, result } })
    return []
  })
  if (refusals.length > 0) useTargets.setState({ test: { subject, result: failed(refusals) } })
}

export async function loadKeys(names: string[]): Promise<void> {
  const outcome = await call('keychain.status', { names })
  useTargets.setState(outcome.ok ? { keys: outcome.value } : { keyProblems: outcome.problems })
}

/** An empty value forgets the key. */
export async function storeKey(name: string, value: string, names: string[]): Promise<void> {
  const keyProblems = await withTrust(async () => {
    const outcome = await (value === '' ? call('keychain.remove', { name }) : call('keychain.set', { name, value }))
    await loadKeys(names)
    return outcome.ok ? [] : outcome.problems
  })
  useTargets.setState({ keyProblems })
}
