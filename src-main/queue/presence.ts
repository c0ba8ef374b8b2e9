import type { Redis } from 'ioredis'
import { ALIVE_SECONDS, KEYS, type Presence } from './protocol.ts'

export async function announce(redis: Redis, id: string, presence: Presence): Promise<void> {
  await redis.multi().set(KEYS.worker(id), JSON.stringify(presence), 'EX', ALIVE_SECONDS).sadd(KEYS.workers, id).exec()
}

export async function withdraw(redis: Redis, id: string): Promise<void> {
  await redis.del(KEYS.worker(id))
}

export async function presentWorkers(redis: Redis): Promise<Presence[]> {
  const ids = await redis.smembers(KEYS.workers)
  const announced = ids.length === 0 ? [] : await redis.mget(ids.map(KEYS.worker))
  const gone = ids.filter((_, index) => !announced[index])
  if (gone.length > 0) await redis.srem(KEYS.workers, gone)
  return announced.flatMap((text) => (text ? (JSON.parse(text) as Presence) : []))
}
