import { contextBridge, ipcRenderer } from 'electron'
import type { DesktopHost } from '../../src-shared/bridge.ts'
import { CHANNELS } from './channels.ts'

const host: DesktopHost = {
  call: (method, input) => ipcRenderer.invoke(CHANNELS.call, method, input),
  // The IPC event stays here: its `sender` would hand the page all of ipcRenderer.
  onEvents: (listener) => void ipcRenderer.on(CHANNELS.events, (_event, events) => listener(events)),
  desktop: {
    openFolder: (recent) => ipcRenderer.invoke(CHANNELS.openFolder, recent),
    recentFolders: () => ipcRenderer.invoke(CHANNELS.recentFolders),
    openBundle: () => ipcRenderer.invoke(CHANNELS.openBundle),
    saveBundle: (fileId, suggestedName) => ipcRenderer.invoke(CHANNELS.saveBundle, fileId, suggestedName),
  },
}

contextBridge.exposeInMainWorld('checkride', host)
