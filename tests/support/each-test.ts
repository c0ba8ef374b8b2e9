import './plain-sockets.ts'
import { afterEach, vi } from 'vitest'

// Test files share a process, so no test may leave its variables to the next.
afterEach(() => void vi.unstubAllEnvs())
