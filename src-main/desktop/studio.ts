import { app, dialog, Menu } from 'electron'
import type { StudioEvent } from '../../src-shared/bridge.ts'
import { messageOf } from '../../src-shared/problem.ts'
import { STUDIO_URL } from './assets.ts'
import { chooseBundle, isBundlePath, saveBundle, sendBundle } from './bundle-files.ts'
import { CHANNELS } from './channels.ts'
import { startEngine } from './engine-client.ts'
import { createMenu } from './menu.ts'
import { RunWatch } from './run-watch.ts'
import { handleFrom } from './security.ts'
import { isFolder, recentFolders, rememberFolder } from './settings.ts'
import { createWindow, raise } from './window.ts'

export interface Studio {
  /** Comes to the front, with a folder or a bundle if one is given. */
  open(path: string | null): void
}

/** Opens the window on a folder, and joins it to that folder's engine. */
export function openStudio(folder: string): Studio {
  // First, since it takes longer to start than the page does.
  let engine = startEngine(folder, emit)
  const window = createWindow()
  const runs = new RunWatch(window, ({ run_id }) => show({ screen: 'run', runId: run_id }))
  let loaded = window.loadURL(STUDIO_URL).catch(() => {})
  let mayClose = false

  function emit(events: StudioEvent[]): void {
    if (window.isDestroyed()) return
    window.webContents.send(CHANNELS.events, JSON.stringify(events))
    for (const event of events) runs.see(event)
  }

  function show(route: Record<string, string>): void {
    raise(window)
    // Only the fragment differs, so the page stays as it is and changes its screen.
    loaded = loaded.then(() => window.loadURL(`${STUDIO_URL}#${new URLSearchParams(route)}`)).catch(() => {})
  }

  function noteFolder(): void {
    rememberFolder(engine.folder)
    Menu.setApplicationMenu(createMenu({ send: (id) => emit([{ type: 'command', id }]), openFolder, openBundle }))
  }

  async function moveTo(chosen: string | undefined): Promise<void> {
    if (chosen === undefined || chosen === engine.folder || !(await runs.mayStop('Open'))) return
    await engine.close()
    if (window.isDestroyed()) return
    runs.forget()
    engine = startEngine(chosen, emit)
    noteFolder()
    loaded = window.loadURL(STUDIO_URL).catch(() => {})
    await loaded
    // The earlier addresses name runs of the other folder.
    if (!window.isDestroyed()) window.webContents.navigationHistory.clear()
  }

  async function openFolder(recent?: unknown): Promise<void> {
    if (recent !== undefined) return moveTo(recentFolders().find((known) => known === recent))
    const { filePaths } = await dialog.showOpenDialog(window, {
      title: 'Open Folder',
      defaultPath: engine.folder,
      properties: ['openDirectory', 'createDirectory'],
    })
    return moveTo(filePaths[0])
  }

  async function showBundle(path: string | undefined): Promise<void> {
    try {
      if (path !== undefined) show({ screen: 'evidence', bundle: await sendBundle(engine, path) })
    } catch (error) {
      if (window.isDestroyed()) return
      const message = 'The bundle could not be opened.'
      await dialog.showMessageBox(window, { type: 'error', message, detail: messageOf(error) })
    }
  }

  async function openBundle(): Promise<void> {
    return showBundle(await chooseBundle(window, engine.folder))
  }

  function quitAtOnce(): void {
    mayClose = true
    app.quit()
  }

  const { webContents } = window
  handleFrom(webContents, CHANNELS.call, async (method, input) => JSON.stringify(await engine.call(method, input)))
  handleFrom(webContents, CHANNELS.openFolder, openFolder)
  handleFrom(webContents, CHANNELS.recentFolders, recentFolders)
  handleFrom(webContents, CHANNELS.openBundle, openBundle)
  handleFrom(webContents, CHANNELS.saveBundle, (id, name) => saveBundle(window, engine, String(id), String(name)))
  noteFolder()

  window.on('close', (event) => {
    if (mayClose || !runs.isBusy) return
    event.preventDefault()
    void runs.mayStop('Quit').then((agreed) => agreed && quitAtOnce())
  })
  // Whoever sends a signal is not there to be asked.
  process.once('SIGINT', quitAtOnce).once('SIGTERM', quitAtOnce)
  app.on('will-quit', (event) => {
    event.preventDefault()
    void engine.close().then(() => app.exit())
  })

  return {
    open(path) {
      if (window.isDestroyed()) return
      raise(window)
      if (path !== null && isFolder(path)) void moveTo(path)
      if (path !== null && isBundlePath(path)) void showBundle(path)
    },
  }
}
