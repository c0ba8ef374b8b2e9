import { subscribe } from 'node:diagnostics_channel'

// Playwright asks browsers to compress every message, and has no option not to. On loopback that only costs time.
subscribe('http.client.request.created', ({ request }) => {
  if (request.hasHeader('sec-websocket-extensions')) request.removeHeader('sec-websocket-extensions')
})
