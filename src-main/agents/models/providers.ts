import type { JsonObject } from '../../../src-shared/json.ts'

/** All four speak OpenAI's chat completions. This is what differs. */
export interface Provider {
  label: string
  baseUrl: string
  headers?: Record<string, string>
  maxTools?: number
  /** What a request needs for the model to search the web. Null where the model cannot, or does so unasked. */
  search(model: string): { tool?: JsonObject; body?: JsonObject } | null
  /** The fields of the model's message, beyond its text and calls, that must be sent back with it. */
  resent?(message: Record<string, unknown>): Record<string, unknown>
}

const PROVIDERS = {
  openrouter: {
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    headers: { 'x-title': 'Checkride' },
    search: (model) => (/^perplexity\/|:online\b/.test(model) ? null : { tool: { type: 'openrouter:web_search' } }),
    resent: ({ reasoning_details }) => ({ reasoning_details: reasoning_details ?? undefined }),
  },
  deepseek: {
    label: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    search: () => null,
    // Once there has been a tool call, a message that comes back without this is refused, even if it was empty.
    resent: ({ reasoning_content }) => ({ reasoning_content: reasoning_content ?? '' }),
  },
  groq: {
    label: 'Groq',
    baseUrl: 'https://api.groq.com/openai/v1',
    maxTools: 128,
    search: (model) => (/^openai\/gpt-oss-\d+b$/.test(model) ? { tool: { type: 'browser_search' } } : null),
  },
  openai: {
    label: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    search: (model) => (/-search-(api|preview)/.test(model) ? { body: { web_search_options: {} } } : null),
  },
} satisfies Record<string, Provider>

export const MODEL_TARGET = new RegExp(`^(${Object.keys(PROVIDERS).join('|')}):(.*)$`, 's')

export interface ModelRef {
  provider: Provider
  model: string
  keyVariable: string
  urlVariable: string
}

/** Null for a target that is no model. */
export function modelRef(use: string): ModelRef | null {
  const [, name, model = ''] = MODEL_TARGET.exec(use) ?? []
  if (name === undefined) return null
  return {
    provider: PROVIDERS[name as keyof typeof PROVIDERS],
    model: model.trim(),
    keyVariable: `${name.toUpperCase()}_API_KEY`,
    urlVariable: `${name.toUpperCase()}_BASE_URL`,
  }
}
