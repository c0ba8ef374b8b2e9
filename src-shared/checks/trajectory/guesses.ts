// What names say of tools and arguments. `audit` and `draft` go by it; no verdict does.
import { isRecord, type Json, type JsonObject } from '../../json.ts'
import type { HostedTool } from './schema.ts'

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/))

const WRITING = wordSet(`abort accept activate add adjust append apply approve archive assign attach ban block book buy
  cancel change charge clear close commit confirm create deactivate decline delete deploy deposit destroy disable dispatch
  drop edit enable enroll erase escalate exchange expire forward grant insert install invite issue kill launch lock mark
  merge modify move notify patch pay place post publish purchase purge push put reboot refund register reject release
  remove rename renew reopen replace reply reschedule reserve reset restart restore revoke rollback rotate save schedule
  sell send set share ship submit subscribe suspend terminate transfer truncate unlock unsubscribe update upgrade upload
  upsert void wipe withdraw write`)

const READING = wordSet(`analyse analyze ask browse calc calculate check classify compare compute convert count describe
  estimate explain extract fetch find get has inspect is list look lookup parse preview query read recall retrieve scrape
  search show summarise summarize think translate validate verify view`)

/** These name a reading only where no verb says otherwise, as in `status_update`. */
const LOOKED_UP = wordSet('balance detail details forecast history info price quote rate status summary time weather')

/** What the first verb that is known says, in the name or else at the start of the description. */
function writesByWords(name: string, description = ''): boolean | undefined {
  const opening = /^[a-z]+/.exec(description.toLowerCase())?.[0] ?? ''
  const words = [...wordsOf(name), opening, opening.replace(/s$/, ''), opening.replace(/es$/, '')]
  const verb = words.find((word) => WRITING.has(word) || READING.has(word))
  if (verb !== undefined) return WRITING.has(verb)
  return words.some((word) => LOOKED_UP.has(word)) ? false : undefined
}

function wordsOf(name: string): string[] {
  return (
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  )
}

export const ID = /(^|[_-])(id|number|no|ref|reference|code)$|[a-z]Id$/

type Described = Pick<HostedTool, 'name' | 'writes' | 'description'>

/**
 * Where the task does not say whether a tool writes, its words do. No list has every verb, so `ifUnknown` is the answer
 * for a name like `impound_vehicle`. One word that is not known is more likely a thing to look up.
 */
export function looksLikeWrite(name: string, tools: readonly Described[] = [], ifUnknown = false): boolean {
  const tool = tools.find((one) => one.name === name)
  return tool?.writes ?? writesByWords(name, tool?.description) ?? (ifUnknown && wordsOf(name).length > 1)
}

/** The ids and amounts among a tool's `parameters`, each with a value that it could have. */
export function idsAndAmounts({ properties }: JsonObject = {}): JsonObject {
  const found = Object.entries(isRecord(properties) ? properties : {}).flatMap(([name, schema]): [string, Json][] => {
    const isNumber = isRecord(schema) && (schema.type === 'number' || schema.type === 'integer')
    return isNumber || ID.test(name) ? [[name, isNumber ? 1 : 'X-1']] : []
  })
  return Object.fromEntries(found)
}
