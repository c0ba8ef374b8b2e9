import { Monitor, Moon, Sun } from 'lucide-react'
import { type ReactNode, useLayoutEffect, useState } from 'react'
import { Segmented } from '../ui/segmented.tsx'

const THEMES = [
  { value: 'system', label: 'System theme', icon: Monitor },
  { value: 'light', label: 'Light theme', icon: Sun },
  { value: 'dark', label: 'Dark theme', icon: Moon },
]

export function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(() => localStorage.getItem('theme') ?? 'system')
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme
    localStorage.setItem('theme', theme)
  }, [theme])
  return <Segmented label="Theme" options={THEMES} value={theme} onChange={setTheme} />
}
