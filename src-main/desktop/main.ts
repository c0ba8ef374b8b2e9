import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { app, protocol, session } from 'electron'
import { formatProblem } from '../../src-shared/problem.ts'
import { SCHEME, serveAsset } from './assets.ts'
import { isBundlePath } from './bundle-files.ts'
import { lockDownContents, lockDownSession } from './security.ts'
import { isFolder, recentFolders } from './settings.ts'
import { openStudio } from './studio.ts'

/** The folder or bundle that the app was started for. Null when it was started from its icon. */
function askedPath(): string | null {
  const words = process.argv.slice(1).filter((word) => !word.startsWith('-'))
  // In `electron . FOLDER`, the first word names the app.
  const named = words[process.defaultApp ? 1 : 0]
  if (named !== undefined) return resolve(named)
  const here = process.cwd()
  return [homedir(), dirname(here), dirname(process.execPath)].includes(here) ? null : here
}

function usualFolder(): string {
  const folder = recentFolders()[0] ?? join(app.getPath('documents'), 'Checkride')
  mkdirSync(folder, { recursive: true })
  return folder
}

function start(path: string | null): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
  app.on('web-contents-created', (_event, contents) => lockDownContents(contents))
  app.on('window-all-closed', () => app.quit())
  // Not awaited: Electron is ready only once this module has finished loading.
  const studio = app.whenReady().then(() => {
    lockDownSession(session.defaultSession)
    protocol.handle(SCHEME, ({ url }) => serveAsset(join(import.meta.dirname, '../renderer'), url))
    return openStudio(path !== null && isFolder(path) ? path : usualFolder())
  })
  const open = (asked: string | null): void => void studio.then((opened) => opened.open(asked))
  app.on('second-instance', (_event, _argv, _folder, data) => open((data as { path?: string } | null)?.path ?? null))
  // How macOS hands over a file.
  app.on('open-file', (event, file) => {
    event.preventDefault()
    open(file)
  })
  if (path !== null && isBundlePath(path)) open(path)
}

const path = askedPath()
app.setPath('userData', resolve(process.env.CHECKRIDE_HOME || app.getPath('userData'), 'studio'))
if (path !== null && !isFolder(path) && !isBundlePath(path)) {
  const fix = 'Name the folder that holds your packs, or leave it out to open the current one.'
  console.error(formatProblem({ at: { file: path }, message: 'This is neither a folder nor a .checkride file.', fix }))
  app.exit(2)
} else if (app.requestSingleInstanceLock({ path })) {
  start(path)
} else {
  console.log('Checkride is open already, and goes on in that window.')
  app.exit(0)
}
