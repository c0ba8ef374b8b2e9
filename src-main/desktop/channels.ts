/** Every IPC channel between the window and the main process. */
export const CHANNELS = {
  call: 'checkride:call',
  events: 'checkride:events',
  openFolder: 'checkride:open-folder',
  recentFolders: 'checkride:recent-folders',
  openBundle: 'checkride:open-bundle',
  saveBundle: 'checkride:save-bundle',
} as const
