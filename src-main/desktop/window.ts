import { join } from 'node:path'
import { BrowserWindow, nativeTheme } from 'electron'

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1280,
    height: 800,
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
  window.once('ready-to-show', () => window.show())
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // Runs live in the engine, so a new page loses nothing. A page that cannot start is not started for ever.
    if (reason === 'crashed' || reason === 'oom' || reason === 'killed') window.reload()
  })
  return window
}
