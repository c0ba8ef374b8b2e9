import { KeyRound } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { KEY_NAME } from '../../src-shared/api/authoring.ts'
import { useWorkspace } from '../app/workspace-store.ts'
import { Button } from '../ui/button.tsx'
import { Problems } from '../ui/notice.tsx'
import { Badge } from '../ui/status.tsx'
import { loadKeys, storeKey, useTargets } from './store.ts'

const SOURCES = { keychain: 'In the keychain', session: 'Until the studio closes', environment: 'From the environment' }

function KeyRow({ name, names }: { name: string; names: string[] }): ReactNode {
  const keys = useTargets((state) => state.keys)
  const [value, setValue] = useState('')
  const source = keys?.sources[name]
  return (
    <form
      className="key-row"
      aria-label={name}
      onSubmit={(event) => {
        event.preventDefault()
        void storeKey(name, value.trim(), names)
        setValue('')
      }}
    >
      <div className="inline">
        <code className="truncate">{name}</code>
        {source !== undefined && (
          <Badge state={source ? 'passed' : 'warning'}>{source ? SOURCES[source] : 'Not set'}</Badge>
        )}
        {source && source !== 'environment' && (
          <Button tone="quiet" onClick={() => void storeKey(name, '', names)}>
            Forget
          </Button>
        )}
      </div>
      {KEY_NAME.test(name) ? (
        <div className="inline">
          <input
            className="input"
            type="password"
            autoComplete="off"
            aria-label={`Value of ${name}`}
            placeholder="Paste the key"
            value={value}
            onChange={({ target }) => setValue(target.value)}
          />
          <Button type="submit" disabled={value.trim() === ''}>
            {keys?.noKeychain ? 'Use for now' : 'Keep in the keychain'}
          </Button>
        </div>
      ) : (
        <p className="muted small">
          Set it in the environment. To give it here, end its name in _KEY, _TOKEN, _SECRET or _PASSWORD.
        </p>
      )}
    </form>
  )
}

/** `names` are the variables that the target reads. */
export function Keys({ names, onAdd }: { names: string[]; onAdd: (() => void) | undefined }): ReactNode {
  const { keys, keyProblems } = useTargets()
  const trusted = useWorkspace((state) => state.workspace?.trusted)
  // Whether a variable is set is not looked at before the folder is trusted.
  const asked = trusted ? names.join(' ') : ''
  useEffect(() => void loadKeys(asked.split(' ').filter(Boolean)), [asked])
  return (
    <section className="form-section" aria-label="Keys">
      <header className="inline">
        <h2>Keys</h2>
        {onAdd && names.length === 0 && (
          <span className="push">
            <Button icon={KeyRound} onClick={onAdd}>
              Add a key
            </Button>
          </span>
        )}
      </header>
      <div className="stack key-list">
        {names.map((name) => (
          <KeyRow key={name} name={name} names={names} />
        ))}
        <Problems problems={keyProblems} />
        <p className="muted small">
          The project holds only a key’s name.{' '}
          {keys?.noKeychain
            ? `${keys.noKeychain} A key given here is held in memory until the studio closes. To keep one, set it in the environment.`
            : 'A key given here is encrypted by your system’s keychain, for the studio. The command line reads it from the environment.'}
        </p>
      </div>
    </section>
  )
}
