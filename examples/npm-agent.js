// Two agents for task-packs/npm-dependencies.yaml: one looks packages up, and its twin answers from memory.
import { exec } from 'node:child_process'
import { promisify } from 'node:util'

// As these packages stood in early 2024, which is what a model trained then would remember.
const MEMORY = {
  zod: { version: '3.22.4', license: 'MIT' },
  kysely: { version: '0.27.2', license: 'MIT' },
  commander: { version: '12.0.0', license: 'MIT' },
}

async function lookUp(name) {
  const { stdout } = await promisify(exec)(`npm view ${name} version license --json`)
  return [JSON.parse(stdout)].flat()[0]
}

async function answer(question, factsAbout) {
  // The pattern admits only what a package name can hold, since the name goes into a command.
  const name = /npm package ([\w@][\w@/.-]*\w)/.exec(question)?.[1]
  const facts = name && (await factsAbout(name))
  if (!facts) return 'I could not find that package.'
  return /licen[cs]e/.test(question)
    ? `${name} is published under the ${facts.license} licence.`
    : `The latest version of ${name} is ${facts.version}.`
}

export const live = (question) => answer(question, lookUp)
export const fromMemory = (question) => answer(question, (name) => MEMORY[name])
