import { expect, test } from 'vitest'
import { streamedReply } from '../../../src-main/agents/event-stream.ts'
import { jsonReply } from '../../../src-main/agents/reply.ts'
import { answered, called, said, user } from '../importers/support.ts'

const ask = (question, messages) => ({ question, task: question, context: { messages } })
const replyTo = (request, payload) => jsonReply(JSON.stringify(payload), request)
const names = ({ tool_calls }) => tool_calls?.map(({ tool_name }) => tool_name)
const work = (name, answer) => [called(['1', name]), answered('1', 'ok'), said(answer)]

test('messages give the calls, and the answer when none is given', () => {
  const messages = [user('Find it.'), ...work('find', 'Found.')]
  expect(replyTo(ask('Find it.'), { messages })).toMatchObject({
    answer: 'Found.',
    tool_calls: [{ tool_name: 'find', response: 'ok' }],
  })
  expect(replyTo(ask('Find it.'), { messages, answer: 'Mine.' }).answer).toBe('Mine.')
  expect(names(replyTo(ask('Find it.'), { messages, tool_calls: [{ tool_name: 'listed' }] }))).toEqual(['listed'])
  expect(names(replyTo(ask('Find it.'), { messages, tool_calls: [] }))).toEqual(['find'])
})

test('messages with no calls report none, and unreadable ones report nothing', () => {
  expect(replyTo(ask('Hi'), { messages: [said('Hello')] }).tool_calls).toEqual([])
  expect(replyTo(ask('Hi'), { answer: 'Hello', messages: ['a note'] }).tool_calls).toBeNull()
})

const first = [user('Find it.'), ...work('find', 'Found.')]
const earlier = [user('Find it.'), said('Found.')]

test.each([
  ['the whole thread', 'Book it.', [...first, user('Book it.'), ...work('book', 'Booked.')]],
  ['only the new turn', 'Book it.', work('book', 'Booked.')],
  [
    'a question inside a prompt',
    'Book it.',
    [...first, user('The user says: Book it. Be brief.'), ...work('book', 'Booked.')],
  ],
  ['the same question again', 'Find it.', [...first, user('Find it.'), ...work('book', 'Booked.')]],
  ['a thread without the questions', 'Book it.', [...work('find', 'Found.'), ...work('book', 'Booked.')]],
  [
    'rewritten questions',
    'Book it.',
    [user('search'), ...work('find', '…'), user('reserve'), ...work('book', 'Booked.')],
  ],
  [
    "a prompt of the agent's own after its call",
    'Book it.',
    [...first, user('Book it.'), ...work('book', 'Hm.'), user('Check your work.'), said('Booked.')],
  ],
])("an earlier turn's calls are not counted again, given %s", (_name, question, messages) => {
  const reply = replyTo(ask(question, earlier), { messages })
  expect([names(reply), reply.answer]).toEqual([['book'], 'Booked.'])
})

test('an echoed answer is not taken for a turn that gave none', () => {
  expect(replyTo(ask('Book it.', earlier), { messages: [...first, user('Book it.')] })).toMatchObject({
    answer: null,
    tool_calls: [],
  })
})

test('examples before the question are not the work of the agent', () => {
  expect(names(replyTo(ask('Book it.'), { messages: [...first, user('Book it.'), said('Booked.')] }))).toEqual([])
})

test('messages at the end of a stream do not double its answer', async () => {
  const events = [{ answer: 'Fou' }, { answer: 'nd.' }, { messages: first }]
  const response = { chunks: () => events.map((event) => Buffer.from(`data: ${JSON.stringify(event)}\n\n`)) }
  const reply = await streamedReply(response, ask('Find it.'), { take: 'join' }, {})
  expect([reply.answer, names(reply)]).toEqual(['Found.', ['find']])
})
