import { type ReactNode, useMemo, useState } from 'react'
import type { Source } from '../../src-shared/pack/editing/source.ts'
import { tasksFromRows } from '../../src-shared/pack/editing/tasks.ts'
import { problemsOf } from '../../src-shared/problem.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Problems } from '../ui/notice.tsx'
import { insertTasks, showDialog } from './store.ts'

export function PasteRows({ source }: { source: Source }): ReactNode {
  const [rows, setRows] = useState('')
  const { tasks, problems } = useMemo(() => {
    try {
      return { tasks: rows.trim() === '' ? [] : tasksFromRows(rows, source), problems: [] }
    } catch (error) {
      return { tasks: [], problems: problemsOf(error) }
    }
  }, [rows, source])
  return (
    <Dialog
      title="Paste rows from a spreadsheet"
      onCancel={() => showDialog(null)}
      actions={
        <>
          <Button onClick={() => showDialog(null)}>Cancel</Button>
          <Button
            tone="primary"
            disabled={tasks.length === 0}
            onClick={() => {
              insertTasks(tasks)
              showDialog(null)
            }}
          >
            Add {tasks.length === 0 ? 'tasks' : counted(tasks.length, 'task')}
          </Button>
        </>
      }
    >
      <p className="muted">
        Each row becomes a task. Two columns are a question and its true value. For more, copy a header too, such as{' '}
        <code>question</code>, <code>answer_type</code> and <code>ground_truth.value</code>.
      </p>
      <textarea
        className="input mono pasted-rows"
        aria-label="Rows"
        wrap="off"
        spellCheck={false}
        value={rows}
        onChange={({ target }) => setRows(target.value)}
      />
      <Problems problems={problems.slice(0, 2)} />
    </Dialog>
  )
}
