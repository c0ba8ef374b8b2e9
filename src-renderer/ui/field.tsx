import { type ReactNode, useId } from 'react'

interface FieldProps {
  label: string
  value: string
  onChange: (value: string) => void
  placeholder?: string
  hint?: string
  /** Shown in place of the hint. */
  error?: string
}

export function Field({ label, value, onChange, placeholder, hint, error }: FieldProps): ReactNode {
  const id = useId()
  return (
    <div className="field" data-tone={error ? 'bad' : 'neutral'}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className="input"
        value={value}
        placeholder={placeholder}
        aria-invalid={error !== undefined}
        aria-describedby={`${id}-hint`}
        onChange={(event) => onChange(event.target.value)}
      />
      <p id={`${id}-hint`} aria-live="polite">
        {error ?? hint}
      </p>
    </div>
  )
}
