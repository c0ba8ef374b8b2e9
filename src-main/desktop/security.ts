import { type IpcMainInvokeEvent, ipcMain, type Session, type WebContents } from 'electron'
import { isStudioUrl } from './assets.ts'

const COPYING = 'clipboard-sanitized-write'

/** The page needs no network, and no permission but to copy: all that it shows comes from the engine. */
export function lockDownSession(session: Session): void {
  session.setPermissionRequestHandler((_contents, permission, decide) => decide(permission === COPYING))
  session.setPermissionCheckHandler((_contents, permission) => permission === COPYING)
  session.on('will-download', (event) => event.preventDefault())
  session.webRequest.onBeforeRequest(({ url }, decide) => {
    decide({ cancel: !isStudioUrl(url) && !url.startsWith('devtools://') })
  })
  // With a language set, Chromium downloads its dictionary.
  session.setSpellCheckerLanguages([])
}

export function lockDownContents(contents: WebContents): void {
  contents.on('will-frame-navigate', (event) => event.preventDefault())
  contents.on('will-attach-webview', (event) => event.preventDefault())
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
}

/** Answers on a channel, but only to the studio's own top frame in `contents`. */
export function handleFrom(contents: WebContents, channel: string, handle: (...input: unknown[]) => unknown): void {
  ipcMain.handle(channel, ({ senderFrame }: IpcMainInvokeEvent, ...input: unknown[]) => {
    if (senderFrame !== contents.mainFrame || !isStudioUrl(senderFrame.url)) {
      throw new Error('Only the studio may call the engine.')
    }
    return handle(...input)
  })
}
