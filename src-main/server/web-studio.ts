import { randomBytes } from 'node:crypto'
import { LIMITS } from '../../src-shared/limits.ts'
import { createService } from '../service/service.ts'
import { guardedApp, type Listening, listen } from './app.ts'
import { Audience } from './audience.ts'
import { tokenRequired } from './guard.ts'
import { addStudio } from './studio-routes.ts'

/** It can run the folder's commands, so it is on loopback only, and behind a token that other users cannot guess. */
export async function startWebStudio(folder: string, port: number): Promise<Listening> {
  const token = randomBytes(24).toString('base64url')
  const audience = new Audience()
  const service = createService({ folder, emit: audience.emit })
  const app = guardedApp()
  // A pack being saved is escaped once more inside its call.
  const maxBodyBytes = LIMITS.packBytes * 2
  addStudio(app, { handlers: service.handlers, audience, authorised: tokenRequired(token), maxBodyBytes })
  const server = await listen(app, '127.0.0.1', port).catch(async (error: unknown) => {
    await service.close()
    throw error
  })
  return {
    url: `${server.url}/?token=${token}`,
    async close() {
      await service.close()
      await server.close()
    },
  }
}
