import { useState } from 'react'

export function recall<T>(key: string, initial: T): T {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(key) ?? 'null')
    return stored !== null && typeof stored === typeof initial ? (stored as T) : initial
  } catch {
    return initial
  }
}

export function remember(key: string, value: unknown): void {
  localStorage.setItem(key, JSON.stringify(value))
}

/** A preference that outlives the window. */
export function useRemembered<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => recall(key, initial))
  return [
    value,
    (next) => {
      setValue(next)
      remember(key, next)
    },
  ]
}
