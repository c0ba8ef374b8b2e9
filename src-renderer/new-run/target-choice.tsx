import type { ReactNode } from 'react'
import type { Workspace } from '../../src-shared/api.ts'
import { Field } from '../ui/field.tsx'
import { Problems } from '../ui/notice.tsx'
import { chosenName, type Draft } from './draft.ts'
import { edit } from './store.ts'

interface TargetChoiceProps {
  workspace: Workspace
  draft: Draft
  error: string | undefined
}

export function TargetChoice({ workspace, draft, error }: TargetChoiceProps): ReactNode {
  const chosen = chosenName(draft, workspace)
  return (
    <fieldset className="stack">
      <legend>
        Target <span className="muted">The agent to test</span>
      </legend>
      <Problems problems={workspace.problems} />
      {workspace.targets.length > 0 && (
        <ul className="choices">
          {[...workspace.targets, { name: '', use: '' }].map(({ name, use }) => (
            <li key={name}>
              <label className="inline">
                <input
                  type="radio"
                  name="target"
                  checked={name === chosen}
                  onChange={() => edit({ namedTarget: name })}
                />
                <span className="choice-name truncate">{name || 'Another agent'}</span>
                <code className="muted truncate">{use}</code>
              </label>
            </li>
          ))}
        </ul>
      )}
      {chosen === '' && (
        <Field
          label="URL, function or command"
          placeholder="http://localhost:3000/ask"
          hint="Or a function such as agent.py:answer or agent.ts:answer, or cmd: and a command."
          value={draft.typedTarget}
          error={error}
          onChange={(typedTarget) => edit({ typedTarget })}
        />
      )}
    </fieldset>
  )
}
