import { Folder, FolderOpen } from 'lucide-react'
import { type ReactNode, useEffect, useId, useState } from 'react'
import { desktop } from '../api/client.ts'
import { Button, Keys } from '../ui/button.tsx'
import { baseName } from '../ui/format.ts'
import { useWorkspace } from './workspace-store.ts'

/** The recent folders, without the open one. */
export function useOtherFolders(): string[] {
  const [folders, setFolders] = useState<string[]>([])
  useEffect(() => void desktop?.recentFolders().then((recent) => setFolders(recent.slice(1))), [])
  return folders
}

export function FolderMenu(): ReactNode {
  const id = useId()
  const folder = useWorkspace((state) => state.workspace?.folder)
  const others = useOtherFolders()
  const name = <span className="truncate">{folder ? baseName(folder) : 'Checkride'}</span>
  if (!desktop) {
    return (
      <span className="folder-name inline" title={folder}>
        <FolderOpen />
        {name}
      </span>
    )
  }
  const closes = { popoverTarget: id, popoverTargetAction: 'hide' } as const
  return (
    <>
      <Button tone="quiet" icon={FolderOpen} popoverTarget={id} title={folder}>
        {name}
      </Button>
      <div id={id} className="folder-menu" popover="auto">
        {others.length > 0 && <h2 className="muted small">Recent folders</h2>}
        {others.map((other) => (
          <button
            key={other}
            type="button"
            className="inline"
            title={other}
            {...closes}
            onClick={() => desktop?.openFolder(other)}
          >
            <Folder />
            <span className="truncate">{baseName(other)}</span>
            <span className="muted small truncate">{other}</span>
          </button>
        ))}
        <button type="button" className="inline" {...closes} onClick={() => desktop?.openFolder()}>
          <FolderOpen />
          Open another folder…
          <span className="inline push">
            <Keys command="open-folder" />
          </span>
        </button>
      </div>
    </>
  )
}
