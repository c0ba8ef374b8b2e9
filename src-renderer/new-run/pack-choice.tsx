import type { ReactNode } from 'react'
import type { PackListing } from '../../src-shared/api.ts'
import { counted } from '../../src-shared/text/excerpt.ts'
import { Notice, Problems } from '../ui/notice.tsx'
import { Badge } from '../ui/status.tsx'
import { edit } from './store.ts'

interface PackChoiceProps {
  packs: PackListing[]
  chosen: string[]
  error: string | undefined
}

export function PackChoice({ packs, chosen, error }: PackChoiceProps): ReactNode {
  function toggle(file: string): void {
    edit({ packs: chosen.includes(file) ? chosen.filter((other) => other !== file) : [...chosen, file] })
  }

  return (
    <fieldset>
      <legend>
        Packs <span className="muted">The questions to ask</span>
      </legend>
      {packs.length === 0 ? (
        <Notice tone="neutral" title="This folder has no packs.">
          Run <code>checkride init</code> in it to make a starter pack, or open another folder.
        </Notice>
      ) : (
        <ul className="choices">
          {packs.map(({ file, name, tasks, problems }) => (
            <li key={file}>
              <label className="inline">
                <input
                  type="checkbox"
                  checked={chosen.includes(file)}
                  disabled={problems.length > 0}
                  aria-invalid={error !== undefined && problems.length === 0}
                  onChange={() => toggle(file)}
                />
                <span className="choice-name truncate">{name}</span>
                <code className="muted truncate">{file}</code>
                <span className="inline push muted numeric choice-note">
                  {problems.length > 0 ? <Badge state="failed">Does not load</Badge> : counted(tasks, 'task')}
                </span>
              </label>
              <Problems problems={problems} />
            </li>
          ))}
        </ul>
      )}
      {error && (
        <p className="choice-error" role="alert">
          {error}
        </p>
      )}
    </fieldset>
  )
}
