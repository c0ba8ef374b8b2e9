import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { probePlugin } from './scripts/probe-plugin.ts'

export default defineConfig({
  main: {
    plugins: [probePlugin()],
    build: {
      // Bundled, since loading these from node_modules would double the command line's start-up time.
      externalizeDeps: { exclude: ['zod', 'yaml', 'kysely', 'commander', 'big.js', 'htmlparser2'] },
      rolldownOptions: {
        input: {
          cli: 'src-main/cli/main.ts',
          desktop: 'src-main/desktop/main.ts',
          'desktop-engine': 'src-main/desktop/engine-process.ts',
          'function-host': 'src-main/agents/function-host.ts',
          'regex-worker': 'src-main/system/regex-worker.ts',
        },
      },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: { preload: 'src-main/desktop/preload.ts' },
        // A sandboxed preload can only be one CommonJS file.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react()],
    build: {
      minify: true,
      // The page's content security policy refuses data: addresses.
      assetsInlineLimit: 0,
      rolldownOptions: { input: 'src-renderer/index.html' },
    },
  },
})
