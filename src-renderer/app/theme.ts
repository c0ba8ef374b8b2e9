import { Monitor, Moon, Sun } from 'lucide-react'
import { create } from 'zustand'
import { recall, remember } from '../ui/use-remembered.ts'

export const THEMES = [
  { value: 'system', label: 'System theme', icon: Monitor },
  { value: 'light', label: 'Light theme', icon: Sun },
  { value: 'dark', label: 'Dark theme', icon: Moon },
]

export const useTheme = create(() => ({ theme: 'system' }))

export function setTheme(theme: string): void {
  document.documentElement.dataset.theme = theme
  remember('theme', theme)
  useTheme.setState({ theme })
}

setTheme(recall('theme', 'system'))
