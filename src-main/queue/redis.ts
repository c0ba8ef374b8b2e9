import { setTimeout } from 'node:timers/promises'
import { Redis } from 'ioredis'
import { messageOf, UserError } from '../../src-shared/problem.ts'

const CONNECT_MS = 5000

/** How long a last command may wait for a Redis that is down. */
const PARTING_MS = 1000

/** Fails at once when Redis is not there to begin with. Later, commands wait for it to come back. */
export async function connectRedis(url: string): Promise<Redis> {
  const address = URL.parse(url)
  if (address === null || !/^rediss?:$/.test(address.protocol)) {
    throw new UserError({ message: '--redis is not a Redis address', fix: 'write it as redis://HOST:6379' })
  }
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, retryStrategy: () => 250 })
  const failed = new Promise<never>((_, reject) => redis.on('error', reject))
  const late = setTimeout(CONNECT_MS, undefined, { ref: false }).then(() =>
    Promise.reject(new Error('it did not answer')),
  )
  try {
    await Promise.race([redis.connect().then(() => redis.ping()), failed, late])
    return redis
  } catch (error) {
    redis.disconnect()
    throw new UserError({
      message: `Redis at ${address.host} cannot be used: ${messageOf(error)}`,
      fix: 'start it, or correct the address and password in --redis',
    })
  }
}

/** For tidying up, which must never keep a process from ending. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  await Promise.race([work.catch(() => {}), setTimeout(PARTING_MS, undefined, { ref: false })])
}
