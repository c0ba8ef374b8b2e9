import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/**/*.test.{ts,js}'],
    // End-to-end tests start processes of their own, which need a core too.
    maxWorkers: 2,
    silent: 'passed-only',
    // Generous, because tests start real processes on small machines; no test asserts on speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
})
