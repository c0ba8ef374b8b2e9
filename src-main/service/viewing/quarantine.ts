import { isDeepStrictEqual } from 'node:util'
import { removeValue, setValue } from '../../../src-shared/pack/editing/edit.ts'
import { type TaskChange, withChangedCell, withChangedLine } from '../../../src-shared/pack/editing/rows.ts'
import { readSource, syntaxOf, taskPath } from '../../../src-shared/pack/editing/source.ts'
import { indexOfTask } from '../../../src-shared/pack/editing/tasks.ts'
import { nodeOf } from '../../../src-shared/pack/editing/values.ts'
import { isJsonLines, isTable, isWorkbook } from '../../../src-shared/pack/formats.ts'
import { parsePack } from '../../../src-shared/pack/parse.ts'
import type { Task } from '../../../src-shared/pack/task.ts'
import { UserError } from '../../../src-shared/problem.ts'
import { quoted } from '../../../src-shared/text/excerpt.ts'
import { readOnDisk, saveText } from '../authoring/files.ts'
import { editablePath } from '../authoring/inside.ts'

function withChange(text: string, file: string, change: TaskChange): string {
  if (isTable(file)) return withChangedCell(text, file, change)
  if (isJsonLines(file)) return withChangedLine(text, change)
  const source = readSource(text, syntaxOf(file))
  const index = indexOfTask(source, change.id)
  if (index < 0) return text
  const path = [...taskPath(source, index), change.key]
  return change.value === null ? removeValue(source, path) : setValue(source, path, nodeOf(change.value))
}

/** Changes one task of a pack as it now is on disk, and nothing else in it. A null reason ends the quarantine. */
export async function setQuarantine(
  folder: string,
  file: string,
  taskId: string,
  reason: string | null,
): Promise<void> {
  const byHand = `${reason === null ? 'remove its "quarantine"' : 'give it a "quarantine" with the reason'} in the file`
  const refusal = (message: string, fix = byHand): UserError => new UserError({ at: { file }, message, fix })
  // Writing one again would lose what only its own program understands.
  if (isWorkbook(file)) throw refusal('the studio does not edit workbooks')
  const path = editablePath(folder, file)
  const { text, version } = readOnDisk(path, file)
  const { tasks } = parsePack(text, file)
  if (!tasks.some(({ id }) => id === taskId))
    throw refusal(
      `the pack no longer has a task ${quoted(taskId)}`,
      'run the pack again, to see its tasks as they are now',
    )
  const edited = withChange(text, file, { id: taskId, key: 'quarantine', value: reason })

  // Defaults and YAML's anchors can make one line count for several tasks.
  const asRead = (task: Task): object => ({ ...task, quarantine: task.quarantine ?? null })
  const wanted = tasks.map((task) => ({ ...asRead(task), ...(task.id === taskId && { quarantine: reason }) }))
  if (!isDeepStrictEqual(parsePack(edited, file).tasks.map(asRead), wanted)) {
    throw refusal(`the task ${quoted(taskId)} shares its settings with other tasks`)
  }
  if (!(await saveText(path, { file, text: edited, version })).saved)
    throw refusal('the file changed just now', 'try again')
}
