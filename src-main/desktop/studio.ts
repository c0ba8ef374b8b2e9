import { app, dialog, Menu } from 'electron'
import type { StudioEvent } from '../../src-shared/bridge.ts'
import { STUDIO_URL } from './assets.ts'
import { CHANNELS } from './channels.ts'
import { startEngine } from './engine-client.ts'
import { createMenu } from './menu.ts'
import { handleFrom } from './security.ts'
import { createWindow } from './window.ts'

/** Opens the window on a folder, and joins it to that folder's engine. */
export function openStudio(folder: string): void {
  const window = createWindow()
  let engine = startEngine(folder, emit)

  function emit(events: StudioEvent[]): void {
    if (!window.isDestroyed()) window.webContents.send(CHANNELS.events, events)
  }

  async function openFolder(): Promise<void> {
    const { filePaths } = await dialog.showOpenDialog(window, {
      title: 'Open Folder',
      defaultPath: engine.folder,
      properties: ['openDirectory', 'createDirectory'],
    })
    const [chosen] = filePaths
    if (chosen === undefined || chosen === engine.folder) return
    await engine.close()
    if (window.isDestroyed()) return
    engine = startEngine(chosen, emit)
    await window.loadURL(STUDIO_URL)
    // The earlier addresses name runs of the other folder.
    window.webContents.navigationHistory.clear()
  }

  handleFrom(window.webContents, CHANNELS.call, (method, input) => engine.call(method, input))
  handleFrom(window.webContents, CHANNELS.openFolder, openFolder)
  Menu.setApplicationMenu(createMenu({ openFolder }))

  app.on('will-quit', (event) => {
    event.preventDefault()
    void engine.close().then(() => app.exit())
  })

  void window.loadURL(STUDIO_URL)
}
