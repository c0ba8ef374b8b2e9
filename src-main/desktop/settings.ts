import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, type Rectangle } from 'electron'

const MOST_RECENT = 10

interface Settings {
  window?: { bounds: Rectangle; maximized: boolean }
  recent?: string[]
}

const file = (): string => join(app.getPath('userData'), 'desktop.json')

/** These are conveniences: a file that cannot be read or written costs only them. */
export function readSettings(): Settings {
  try {
    return { ...(JSON.parse(readFileSync(file(), 'utf8')) as Settings) }
  } catch {
    return {}
  }
}

/** Synchronous, since it is called as the app quits. */
export function saveSettings(change: Settings): void {
  try {
    mkdirSync(app.getPath('userData'), { recursive: true })
    writeFileSync(`${file()}.tmp`, JSON.stringify({ ...readSettings(), ...change }))
    renameSync(`${file()}.tmp`, file())
  } catch {}
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    return false
  }
}

export function recentFolders(): string[] {
  const { recent } = readSettings()
  return Array.isArray(recent) ? recent.filter(isFolder) : []
}

export function rememberFolder(folder: string): void {
  saveSettings({ recent: [...new Set([folder, ...recentFolders()])].slice(0, MOST_RECENT) })
}
