import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { extname, join, relative } from 'node:path'
import { closeServer, listenOnLoopback } from '../net/serve.ts'

export interface Site {
  url: string
  close(): void
}

const CONTENT_TYPES: Record<string, string> = { '.html': 'text/html; charset=utf-8', '.json': 'application/json' }

/** Serves a small folder on loopback. Pages lose their `.html`, as on a real site. */
export async function serveSite(folder: string): Promise<Site> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
  const fileByPath = new Map(
    files.map((file) => [`/${relative(folder, file).replaceAll('\\', '/')}`.replace(/\.html$/, ''), file]),
  )
  const server = createServer((request, response) => {
    const file = fileByPath.get(request.url ?? '')
    if (file === undefined) response.writeHead(404).end('Not found')
    else response.writeHead(200, { 'content-type': CONTENT_TYPES[extname(file)] }).end(readFileSync(file))
  })
  return { url: await listenOnLoopback(server), close: () => void closeServer(server) }
}
