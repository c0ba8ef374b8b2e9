import { attributeFits, TEXT_CONDITIONS, textFits } from '../../../src-shared/checks/browser/conditions.ts'
import { downloadMiss } from '../../../src-shared/checks/browser/downloads.ts'
import { watchedPart } from '../../../src-shared/checks/browser/elements.ts'
import { NotRecorded } from '../../../src-shared/checks/browser/outcome.ts'
import { contentOf, testContent } from '../../../src-shared/checks/browser/request-fit.ts'
import { type Find, requestOf, type ScopedCheckpoint } from '../../../src-shared/checks/browser/schema.ts'
import { urlFits } from '../../../src-shared/checks/browser/traffic.ts'
import { asMeant, checkedFields, patchKeeps, patchTest } from '../../../src-shared/checks/browser/undoing.ts'
import {
  type Action,
  type DownloadEvent,
  MASKED,
  type Match,
  type RequestEvent,
  type Tested,
  type TimelineEvent,
} from '../../../src-shared/evidence/browser.ts'
import { canonicalJson, isRecord, type Json, type JsonObject, mapStrings } from '../../../src-shared/json.ts'
import type { Miss } from '../../../src-shared/match/match.ts'
import { startOfDifference } from '../../../src-shared/match/words.ts'
import { kindOf } from '../../secrets/field-names.ts'
import { masking } from '../../secrets/secrets.ts'

const MAX_TEXT_LENGTH = 2000
const MAX_BODY_LENGTH = 16_000
const MAX_FILE_LENGTH = 100_000

const PASSWORD_FIELD = /passw(or)?d|passphrase|^pwd?$/i

function withoutPasswordFields(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutPasswordFields)
  if (!isRecord(value)) return value
  const hidden = (field: Json): Json => mapStrings(field, (text) => text && MASKED)
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [
      key,
      PASSWORD_FIELD.test(key) ? hidden(field) : withoutPasswordFields(field),
    ]),
  )
}

/** What cannot be tested even now is left for grading to say so. */
function ifRecorded(test: () => Tested): Tested[] {
  try {
    return [test()]
  } catch (error) {
    if (error instanceof NotRecorded) return []
    throw error
  }
}

/** The texts that were typed to the end. Each key on the way gave a shorter one, which ordinary words may share. */
export function wholeTexts(concealed: Iterable<string>): string[] {
  const sorted = [...concealed].sort()
  return sorted.filter((text, at) => !sorted[at + 1]?.startsWith(text) || (text.length >= 8 && /[^a-z]/i.test(text)))
}

/**
 * Takes passwords, masked text and bulk out of a timeline. Wherever that changes something, it first notes what
 * each checkpoint's test says of the real thing, so that the verdict is the same without it.
 */
export class Concealer {
  readonly hide: (text: string) => string
  readonly #concealed: ReadonlySet<string>
  readonly #checkpoints: readonly ScopedCheckpoint[]
  readonly #finds: string[]

  constructor(concealed: ReadonlySet<string>, checkpoints: readonly ScopedCheckpoint[], finds: readonly Find[]) {
    const masked = masking(wholeTexts(concealed))
    this.hide = (text) => masked.redact(text)
    this.#concealed = concealed
    this.#checkpoints = checkpoints
    this.#finds = finds.map(canonicalJson)
  }

  event(event: TimelineEvent, isMaskedAction: boolean): TimelineEvent {
    const brief = (text: string): string => this.hide(text).slice(0, MAX_TEXT_LENGTH).toWellFormed()
    switch (event.type) {
      case 'state':
        return {
          ...event,
          changes: event.changes.map(({ find, matches }) => ({
            find,
            matches: matches.map((match) => this.#match(match, find, brief)),
          })),
        }
      case 'request':
        return { ...event, ...this.#request(event) }
      case 'download':
        return { ...event, ...this.#download(event) }
      case 'action':
        return {
          ...event,
          action: this.#action(event.action, isMaskedAction),
          files: event.files?.map(({ base64, ...file }) => ({
            ...mapStrings(file, this.hide),
            base64: isMaskedAction ? undefined : base64,
            ...(isMaskedAction && { text: undefined }),
          })),
          copied: event.copied && { ...event.copied, from: this.#find(event.copied.from) },
          frame_url: event.frame_url && this.#address(event.frame_url),
        }
      case 'page': {
        const url = this.#address(event.url)
        const tested = this.#checkpoints.flatMap(({ url: pattern, scope }) =>
          pattern ? { test: { url: pattern }, holds: urlFits(pattern, event.url, scope) } : [],
        )
        return url === event.url ? event : { ...event, url, tested }
      }
      case 'capture':
        return { ...event, url: this.#address(event.url) }
      case 'dialog':
        return { ...event, message: brief(event.message) }
      case 'console':
        return { ...event, text: brief(event.text) }
      default:
        return event
    }
  }

  /** Even a password too short to be told from other text is known where it is a whole field. */
  #field(text: string): string {
    return this.#concealed.has(text) && (text.length > 1 || wholeTexts(this.#concealed).includes(text))
      ? MASKED
      : this.hide(text)
  }

  #address(url: string): string {
    return this.hide(
      url.replace(/(?<=[?&])([^=&#]*)=([^&#]+)/g, (pair, name: string, value: string) =>
        PASSWORD_FIELD.test(name) || this.#concealed.has(value) ? `${name}=${MASKED}` : pair,
      ),
    )
  }

  #action(action: Action, isMasked: boolean): Action {
    const entries = Object.entries(action).map(([key, part]: [string, unknown]) => {
      if (key === 'with')
        return [key, isMasked && !('press' in action) && part !== '' ? MASKED : mapStrings(part, this.hide)]
      if (typeof part === 'string') return [key, /^(goto|reload|history)$/.test(key) ? this.#address(part) : part]
      return [key, /position$|^(via|by|holding)$/.test(key) ? part : this.#find(part as Find)]
    })
    return Object.fromEntries(entries) as Action
  }

  #find({ name, label, text, css, within, ...rest }: Find): Find {
    // Only the values in a selector come from the page's content.
    const selector = css?.replace(/(?<==")[^"]*/g, (value) => this.hide(value))
    return {
      ...rest,
      css: selector,
      ...mapStrings({ name, label, text }, this.hide),
      within: within && this.#find(within),
    }
  }

  #match(match: Match, find: number, brief: (text: string) => string): Match {
    const { text, styled_text, value, option, attributes } = match
    const shown = { text, styled_text, value, option, attributes }
    const kept = mapStrings(shown, match.tested ? (part) => part && MASKED : brief)
    if (!match.tested && canonicalJson(kept) === canonicalJson(shown)) return match
    const tested = this.#checkpoints
      .filter((checkpoint) => checkpoint.find && canonicalJson(watchedPart(checkpoint.find)) === this.#finds[find])
      .flatMap((checkpoint): Tested[] => [
        ...TEXT_CONDITIONS.flatMap((condition) => {
          const wanted = checkpoint[condition]
          return wanted === undefined
            ? []
            : { test: { [condition]: wanted }, holds: textFits(condition, wanted, match, checkpoint.scope) }
        }),
        ...Object.entries(checkpoint.attribute ?? {}).map(([name, wanted]) => ({
          test: { attribute: [name, wanted] },
          holds: attributeFits(name, wanted, match, checkpoint.scope),
        })),
      ])
    return { ...match, ...kept, styled_text: undefined, tested }
  }

  #body(fields: Json): Json {
    return mapStrings(withoutPasswordFields(this.#withoutNumbers(fields)), (text) => this.#field(text))
  }

  /** Values are masked before they are cut, and credentials are left out altogether. */
  #miss(miss: Miss | null | undefined): Miss | undefined {
    if (!miss) return undefined
    const isSecret = miss.path.some((key) => PASSWORD_FIELD.test(key) || Object.values(kindOf(key)).includes(true))
    const [expected, actual] = [miss.expected, miss.actual].map((value) =>
      value === undefined ? value : isSecret ? MASKED : this.#body(value),
    )
    const start = startOfDifference(expected, actual, MAX_TEXT_LENGTH)
    const brief = (value: Json | undefined): Json | undefined => {
      if (typeof value === 'string') return value.slice(start, start + MAX_TEXT_LENGTH).toWellFormed()
      return JSON.stringify(value ?? null).length > MAX_TEXT_LENGTH ? '(too long to keep)' : value
    }
    // Where a masked value was sent, what was expected may be its like.
    return {
      path: miss.path.map(this.hide),
      expected: actual === MASKED ? MASKED : brief(expected),
      actual: brief(actual),
    }
  }

  #request(request: RequestEvent): Partial<RequestEvent> {
    const { url, json, form, response } = request
    const body = (fields: Json | undefined): Json | undefined =>
      fields === undefined || JSON.stringify(fields).length > MAX_BODY_LENGTH ? undefined : this.#body(fields)
    const kept = {
      url: this.#address(url),
      json: body(json),
      form: body(form) as RequestEvent['form'],
      response: response && { json: body(response.json) },
    }
    if (canonicalJson(kept) === canonicalJson({ url, json, form, response })) return {}
    const tested = this.#checkpoints.flatMap((checkpoint) => {
      const [pattern, scope] = [requestOf(checkpoint), checkpoint.scope]
      if (!pattern) return []
      const patched = asMeant(request).method === 'PATCH' ? checkedFields(pattern) : []
      return [
        ...ifRecorded(() => {
          const { holds, miss } = testContent(pattern, request, scope)
          return { test: contentOf(pattern), holds, miss: this.#miss(miss) }
        }),
        ...patched.map((field) => ({ test: patchTest(field), holds: patchKeeps(field, request, scope) })),
      ]
    })
    return { ...kept, tested }
  }

  #download(saved: DownloadEvent): Partial<DownloadEvent> {
    const { name, content } = saved
    const isKept = content !== undefined && content.length <= MAX_FILE_LENGTH && !content.includes('\0')
    const kept = { name: this.hide(name), content: isKept ? this.hide(content) : undefined }
    if (kept.name === name && kept.content === content) return {}
    const tested = this.#checkpoints.flatMap(({ download, scope }) =>
      download
        ? ifRecorded(() => {
            const miss = downloadMiss(download, saved, scope)
            return { test: { download: download as JsonObject }, holds: !miss, miss: this.#miss(miss) }
          })
        : [],
    )
    return { ...kept, tested }
  }

  /** A page may send a PIN as a number. */
  #withoutNumbers(fields: Json): Json {
    const isPin = (value: unknown): boolean =>
      typeof value === 'number' && value >= 100 && this.#concealed.has(String(value))
    return JSON.parse(JSON.stringify(fields), (_, value: unknown) => (isPin(value) ? MASKED : value)) as Json
  }
}
