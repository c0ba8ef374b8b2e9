import type { LucideIcon } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { whole } from './format.ts'

interface SegmentedProps<T> {
  label: string
  /** An option with an icon shows only that. */
  options: { value: T; label: string; icon?: LucideIcon; count?: number }[]
  value: T
  onChange: (value: T) => void
}

export function Segmented<T extends string>({ label, options, value, onChange }: SegmentedProps<T>): ReactNode {
  const name = useId()
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map(({ icon: Icon, ...option }) => (
        <label key={option.value} title={Icon && option.label}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {Icon && <Icon />}
          <span className={Icon && 'visually-hidden'}>{option.label}</span>
          {option.count !== undefined && <span className="muted small numeric">{whole(option.count)}</span>}
        </label>
      ))}
    </div>
  )
}
