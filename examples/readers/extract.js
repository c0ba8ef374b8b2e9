// What the readers share: one model and one prompt. A difference between their results is then the reader's.

const { OPENAI_API_KEY, OPENAI_BASE_URL = 'https://api.openai.com/v1', OPENAI_MODEL = 'gpt-5.4-mini' } = process.env

const MAX_CHARACTERS = 60_000

const INSTRUCTIONS = `Answer the question from the page alone. Reply in JSON with "value", the answer and nothing more,
and "quote", the page's own words that state it. If the page does not say, make both null.`

/** Sends `body` as JSON, or makes a GET without one. */
export async function request(url, { key, headers, body }) {
  const response = await fetch(url, {
    method: body ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }), ...headers },
    body: JSON.stringify(body),
  })
  if (response.ok) return response
  const error = new Error(`${new URL(url).host} answered HTTP ${response.status}`)
  throw Object.assign(error, { status: response.status, retry_after: response.headers.get('retry-after') })
}

async function extract(question, page) {
  const messages = [
    { role: 'system', content: INSTRUCTIONS },
    { role: 'user', content: `Question: ${question}\n\nPage:\n${page.slice(0, MAX_CHARACTERS)}` },
  ]
  const body = { model: OPENAI_MODEL, messages, response_format: { type: 'json_object' } }
  const response = await request(`${OPENAI_BASE_URL}/chat/completions`, { key: OPENAI_API_KEY, body })
  return JSON.parse((await response.json()).choices[0].message.content)
}

/** Makes an agent of `read`, a function from an address to the text of its page. */
export function agentWith(read) {
  return async (question, { required_source: source }) => {
    if (!source) throw new Error('the task has no required_source to read')
    const url = /^https?:/.test(source) ? source : `https://${source}`
    try {
      const { value, quote } = await extract(question, await read(url))
      if (value === null || value === undefined) return 'I could not find that on the page.'
      return { answer: String(value), value: String(value), citations: [{ url, quote }] }
    } catch (error) {
      if (!error.status) throw error
      // With the status, Checkride can tell a rate limit from a wrong answer.
      return { error: { message: error.message, status: error.status, retry_after: error.retry_after } }
    }
  }
}
