import { statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { app, protocol, session } from 'electron'
import { formatProblem } from '../../src-shared/problem.ts'
import { SCHEME, serveAsset } from './assets.ts'
import { lockDownContents, lockDownSession } from './security.ts'
import { openStudio } from './studio.ts'

function folderArgument(): string {
  const words = process.argv.slice(1).filter((word) => !word.startsWith('-'))
  // In `electron . FOLDER`, the first word names the app.
  return resolve(words[process.defaultApp ? 1 : 0] ?? '.')
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    return false
  }
}

function start(folder: string): void {
  app.setPath('userData', resolve(process.env.CHECKRIDE_HOME || app.getPath('userData'), 'studio'))
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
  app.on('web-contents-created', (_event, contents) => lockDownContents(contents))
  app.on('window-all-closed', () => app.quit())
  // Not awaited: Electron is ready only once this module has finished loading.
  void app.whenReady().then(() => {
    lockDownSession(session.defaultSession)
    protocol.handle(SCHEME, ({ url }) => serveAsset(join(import.meta.dirname, '../renderer'), url))
    openStudio(folder)
  })
}

const folder = folderArgument()
if (isFolder(folder)) {
  start(folder)
} else {
  const fix = 'Name the folder that holds your packs, or leave it out to open the current one.'
  console.error(formatProblem({ at: { file: folder }, message: 'This is not a folder.', fix }))
  app.exit(2)
}
