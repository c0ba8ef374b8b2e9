// A small research agent: it picks a page for the question, reads a fact from it, and cites it.

const MENDED = { pricePage: '/pricing', starsField: 'stars', downloadsRow: 'Last 7 days' }

const BUGGY = {
  pricePage: '/blog/launch', // Wrong source: the launch post ranks above the pricing page.
  starsField: 'watchers', // Wrong field.
  downloadsRow: 'Last \\d+ days', // Wrong time window: this finds the 30-day row first.
}

function skills({ pricePage, starsField, downloadsRow }) {
  return [
    {
      asked: /cost/,
      page: pricePage,
      find: /Team (\$\d+) a month/,
      say: (price) => `The Team plan costs **${price}** a month, for up to ten people.`,
    },
    {
      asked: /stars/,
      page: '/api/repo.json',
      find: new RegExp(`"${starsField}": (\\d+)`),
      say: (stars) => `The Larkspur repository has **${Number(stars).toLocaleString('en-US')}** stars.`,
    },
    {
      asked: /downloaded/,
      page: '/stats',
      find: new RegExp(`${downloadsRow} ([\\d,]+)`),
      say: (count) => `Over the last week, Larkspur was downloaded **${count}** times.`,
    },
    {
      asked: /^When/,
      page: '/releases',
      find: /Released on (\d+ \w+ \d{4})/,
      say: (date) => `The latest version was released on ${date}.`,
    },
    {
      asked: /latest version/,
      page: '/releases',
      find: /Version ([\d.]+)/,
      say: (version) => `The latest version of Larkspur is ${version}.`,
    },
    {
      asked: /uptime/,
      page: '/status',
      find: /Uptime this quarter: ([\d.]+%)/,
      say: (uptime) => `Larkspur Cloud reports ${uptime} uptime this quarter.`,
    },
    {
      asked: /licence/,
      page: '/api/repo.json',
      find: /"spdx_id": "([^"]+)"/,
      say: (licence) => `Larkspur is published under the ${licence} licence.`,
    },
  ]
}

async function research(question, habits) {
  const skill = skills(habits).find(({ asked }) => asked.test(question))
  if (!skill) return 'I do not know where to look for that.'

  const url = process.env.DEMO_SITE + skill.page
  console.log(`reading ${url}`)
  const page = await (await fetch(url)).text()
  const [quote, fact] = skill.find.exec(page.replace(/<[^>]+>/g, ' ').replace(/\s+/g, ' '))
  return { answer: skill.say(fact), citations: [{ url, quote }], trace: { tools_used: ['fetch'] } }
}

export const buggy = (question) => research(question, BUGGY)
export const mended = (question) => research(question, MENDED)
