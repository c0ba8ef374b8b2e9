import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: {
    build: {
      // Bundled, since loading these from node_modules would double the command line's start-up time.
      externalizeDeps: { exclude: ['zod', 'yaml', 'kysely', 'commander', 'big.js', 'htmlparser2'] },
      rolldownOptions: {
        input: {
          cli: 'src-main/cli/main.ts',
          'function-host': 'src-main/agents/function-host.ts',
          'regex-worker': 'src-main/system/regex-worker.ts',
        },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react()],
  },
})
