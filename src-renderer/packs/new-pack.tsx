import { type ReactNode, useEffect, useId, useState } from 'react'
import type { Input } from '../../src-shared/api.ts'
import { go } from '../app/route.ts'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Field } from '../ui/field.tsx'
import { Problems } from '../ui/notice.tsx'
import { createPack, usePacks } from './store.ts'

type Kind = Input<'packs.create'>['kind']

const KINDS: [Kind, string, string][] = [
  ['answer', 'Answers', 'Questions with a true value, and a small agent to try.'],
  ['browser', 'Browser', 'A page to work in, its checkpoints, and a small agent.'],
  ['tools', 'Tools', 'Hosted tools, the calls to expect, and a small agent.'],
  ['empty', 'Empty', 'No tasks. You add your own.'],
]

export function NewPack(): ReactNode {
  const form = useId()
  const [typed, setTyped] = useState('')
  const [kind, setKind] = useState<Kind>('answer')
  const problems = usePacks((state) => state.problems)
  useEffect(() => () => usePacks.setState({ problems: [] }), [])
  const name = typed.trim().replace(/\s+/g, '-') || 'my-pack'
  const close = (): void => go({ screen: 'packs' })
  return (
    <Dialog
      title="New pack"
      onCancel={close}
      actions={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button tone="primary" type="submit" form={form}>
            Create
          </Button>
        </>
      }
    >
      <form
        id={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault()
          void createPack({ name, kind })
        }}
      >
        <Field
          label="Name"
          placeholder="my-pack"
          hint={`Saved as task-packs/${name}.yaml`}
          value={typed}
          onChange={setTyped}
        />
        <fieldset className="pack-kinds">
          <legend>Start from</legend>
          {KINDS.map(([value, label, hint]) => (
            <label key={value}>
              <input type="radio" name="kind" checked={kind === value} onChange={() => setKind(value)} />
              <strong>{label}</strong> <span className="muted small">{hint}</span>
            </label>
          ))}
        </fieldset>
        <Problems problems={problems} />
      </form>
    </Dialog>
  )
}
