import './drop-zone.css'
import { ShieldCheck } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { useCommand } from '../ui/commands.ts'
import { chooseBundle, verifyFile } from './store.ts'

/** The whole window takes a bundle, on any screen. */
export function DropZone(): ReactNode {
  const [isOver, setOver] = useState(false)
  useCommand('open-bundle', chooseBundle)
  useEffect(() => {
    const listening = new AbortController()
    function follow(event: DragEvent): void {
      const isOurs = !event.defaultPrevented && event.dataTransfer?.types.includes('Files') === true
      setOver(isOurs && (event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null)))
      if (!isOurs) return
      event.preventDefault()
      const file = event.dataTransfer?.files[0]
      if (event.type === 'drop' && file) void verifyFile(file)
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, follow, listening)
    return () => listening.abort()
  }, [])
  if (!isOver) return null
  return (
    <div className="drop-zone placeholder">
      <ShieldCheck />
      <h2>Drop a bundle to verify it</h2>
      <p>Nothing in it is ever run.</p>
    </div>
  )
}
