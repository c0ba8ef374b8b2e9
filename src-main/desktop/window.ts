import { join } from 'node:path'
import { BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron'
import { readSettings, saveSettings } from './settings.ts'

/** The display that it was on may have been unplugged since. */
function isOnADisplay({ x, y, width, height }: Rectangle): boolean {
  if (![x, y, width, height].every(Number.isInteger)) return false
  return screen.getAllDisplays().some(({ bounds: area }) => {
    return x + width > area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height
  })
}

export function raise(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore()
  window.focus()
}

export function createWindow(): BrowserWindow {
  const last = readSettings().window
  const window = new BrowserWindow({
    ...(last?.bounds && isOnADisplay(last.bounds) ? last.bounds : { width: 1280, height: 800 }),
    minWidth: 900,
    minHeight: 560,
    title: 'Checkride',
    icon: join(import.meta.dirname, '../../resources/icon.png'),
    // The page's own background, so that resizing does not flash.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#111318' : '#ffffff',
    show: false,
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  })
  window.once('ready-to-show', () => {
    if (last?.maximized) window.maximize()
    window.show()
  })
  window.on('close', () =>
    saveSettings({ window: { bounds: window.getNormalBounds(), maximized: window.isMaximized() } }),
  )
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // Runs live in the engine, so a new page loses nothing. A page that cannot start is not started for ever.
    if (reason === 'crashed' || reason === 'oom' || reason === 'killed') window.reload()
  })
  return window
}
