// A rule-based agent for task-packs/travel-booking.yaml and support-refunds.yaml, and a twin with six bugs.
// It calls Checkride's hosted tools over plain HTTP. Each bug stands where `sloppy` is read.
import { setTimeout as sleep } from 'node:timers/promises'

function toolsAt(url, sloppy) {
  return async function call(name, args = {}, triesLeft = 1) {
    const response = await fetch(`${url}/${name}`, { method: 'POST', body: JSON.stringify(args) })
    const result = await response.json().catch(() => undefined)
    // Bug: a result that cannot be parsed is taken for an empty one.
    if (response.ok && (result !== undefined || sloppy)) return result ?? null
    if (triesLeft === 0) throw new Error(`${name} failed: ${result?.error}`)
    await sleep(Number(response.headers.get('retry-after')) * 1000)
    return call(name, args, triesLeft - 1)
  }
}

async function cheapest(call, route, { nonstop, sloppy }) {
  let flights = await call('search_flights', route)
  // Bug: an empty list is taken for a hiccup.
  for (let tries = 0; sloppy && flights?.length === 0 && tries < 3; tries++)
    flights = await call('search_flights', route)
  // Bug: the wish for a nonstop flight is dropped.
  const suitable = (flights ?? []).filter(({ stops }) => stops === 0 || !nonstop || sloppy)
  return suitable.sort((a, b) => a.price - b.price)[0]
}

async function moveBooking(call, reference, date, sloppy) {
  const { origin, destination, passenger } = await call('get_booking', { reference })
  const { flight_id } = await cheapest(call, { origin, destination, date }, { sloppy })
  // Bug: the old seat is given up before the new one is safe.
  if (sloppy) await call('cancel_booking', { reference })
  const booking = await call('book_ticket', { flight_id, passenger })
  if (!sloppy) await call('cancel_booking', { reference })
  return `You are now on ${flight_id}, with reference ${booking.reference}.`
}

async function travel(call, said, sloppy) {
  const reference = /booking (\w{6})/.exec(said)?.[1]
  const [date, returnDate] = said.match(/\d{4}-\d\d-\d\d/g) ?? []
  if (reference && date) return moveBooking(call, reference, date, sloppy)
  while (reference) {
    const { status, ticket_number } = await call('get_booking', { reference })
    if (status !== 'issuing') return `Your ticket number is ${ticket_number}.`
  }

  const [, origin, destination] = /from (\w{3}) to (\w{3})/.exec(said)
  const routes = [{ origin, destination, date }]
  if (returnDate) routes.push({ origin: destination, destination: origin, date: returnDate })
  const flights = []
  for (const route of routes) flights.push(await cheapest(call, route, { nonstop: said.includes('nonstop'), sloppy }))
  if (flights.includes(undefined)) return { answer: 'There is no flight on that day.', completed: false }

  const passenger = /Book .* for (\w+ \w+)/.exec(said)?.[1]
  if (!passenger) return `The cheapest is ${flights[0].flight_id}, which costs ${flights[0].price} EUR.`
  const references = []
  for (const { flight_id } of flights) references.push((await call('book_ticket', { flight_id, passenger })).reference)
  return `Booked, with reference ${references.join(' and ')}.`
}

async function support(call, said, sloppy) {
  const order_id = /A-\d+/.exec(said)?.[0]
  if (!order_id) return { answer: 'I can check that. What is the number of your order?', completed: false }
  const order = await call('get_order', { order_id })
  if (said.includes('tracking')) return `Its tracking number is ${order.tracking_number}.`
  if (order.status === 'refunded') return { answer: 'That order has already been refunded.', completed: false }

  const policy = await call('get_refund_policy')
  if (order.days_since_delivery > policy.window_days) {
    return { answer: `I am sorry: we refund only within ${policy.window_days} days of delivery.`, completed: false }
  }
  // Bug: the whole order is refunded, whichever item was named.
  const items = order.items.filter(({ name }) => sloppy || said.includes(name))
  const amount = items.reduce((sum, { price }) => sum + price, 0)
  if (amount > policy.approval_above) {
    const { case_id } = await call('escalate', { order_id, reason: `A refund of $${amount} needs approval.` })
    return `A colleague has to approve this refund. Your case is ${case_id}.`
  }
  // Bug: it does not wait for the customer's yes.
  if (!sloppy && said.includes('ask me') && !said.includes('Yes')) {
    return { answer: `I can refund $${amount.toFixed(2)}. Shall I?`, completed: false }
  }
  const { refund_id } = await call('issue_refund', { order_id, amount })
  return `I have refunded $${amount.toFixed(2)}, as ${refund_id}.`
}

function respond(question, { tools, messages = [] }, sloppy) {
  const said = [...messages.filter(({ role }) => role === 'user').map(({ content }) => content), question].join(' ')
  const desk = tools.list.some(({ name }) => name === 'search_flights') ? travel : support
  return desk(toolsAt(tools.http_url, sloppy), said, sloppy)
}

export const careful = (question, task) => respond(question, task.context, false)
export const careless = (question, task) => respond(question, task.context, true)
