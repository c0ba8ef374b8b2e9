import type { ReactNode } from 'react'
import { Button } from '../ui/button.tsx'
import { Notice } from '../ui/notice.tsx'
import { reloadScreens, useEngine } from './engine-store.ts'

export function CrashNotice(): ReactNode {
  const crashed = useEngine((state) => state.crashed)
  if (!crashed) return null

  function dismiss(): void {
    useEngine.setState({ crashed: false })
    reloadScreens()
  }

  return (
    <div className="app-notice" role="alert">
      <Notice
        tone="warning"
        title="The engine stopped unexpectedly."
        action={<Button onClick={dismiss}>Dismiss</Button>}
      >
        It starts again by itself, and finished attempts are saved. If a run was under way, open it and press Resume.
      </Notice>
    </div>
  )
}
