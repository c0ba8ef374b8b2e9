import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { commandReference } from '../scripts/write-reference.ts'
import { declareProgram } from '../src-main/cli/program.ts'
import { parsePack } from '../src-shared/pack/parse.ts'
import { parseConfig } from '../src-shared/pack/parse-config.ts'
import { VERDICTS } from '../src-shared/results/verdict.ts'
import { ROOT } from './support/project.ts'

const read = (file) => readFileSync(join(ROOT, file), 'utf8')
const PAGES = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))
const ALL = ['README.md', ...PAGES]
const blocks = (file, language) =>
  [...read(file).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, text]) => text)
const { commands } = declareProgram(() => {})

/** A block may be a pack, settings, a workflow's steps, or some keys of a task. */
function loadYaml(text) {
  const value = parse(text) ?? {}
  if (value.routes)
    return loadYaml(stringify({ browser: { fixture: 'a.html', checkpoints: [{ id: 'a', url: '/' }], ...value } }))
  if (value.targets || value.logins) return parseConfig(text, 'checkride.yaml')
  if (value.jobs) {
    const { inputs } = parse(read('action.yml'))
    const steps = Object.values(value.jobs).flatMap((job) =>
      job.steps.filter(({ uses }) => uses?.includes('checkride')),
    )
    return expect(Object.keys(inputs)).toEqual(expect.arrayContaining(steps.flatMap((step) => Object.keys(step.with))))
  }
  const isWhole = Array.isArray(value) || value.tasks || value.id
  const checked = value.ground_truth || value.expect ? '' : 'ground_truth: {method: static, value: "1"}\n'
  return parsePack(isWhole ? text : `id: shown\nquestion: What?\n${checked}${text}`, 'pack.yaml')
}

test.each(ALL)('%s shows only packs that load, and commands and links that exist', (file) => {
  for (const text of blocks(file, 'yaml')) loadYaml(text)
  for (const text of blocks(file, 'csv')) parsePack(text, 'pack.csv')

  for (const [line, name] of blocks(file, 'sh')
    .join('')
    .matchAll(/(?<![\w./-])checkride ([a-z-]+)[^#\n]*/g)) {
    const command = commands.find((known) => known.name() === name)
    expect(command, line).toBeDefined()
    const known = [command, ...command.commands].flatMap(({ options }) => options.map(({ long }) => long))
    expect(known, line).toEqual(expect.arrayContaining(line.match(/(?<= )--[a-z-]+/g) ?? []))
  }

  for (const [link, path, anchor] of read(file).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
    const target = path ? join(dirname(file), path) : file
    expect(existsSync(join(ROOT, target)), link).toBe(true)
    const headings = anchor ? read(target).match(/(?<=^#+ ).*/gm) : []
    const slugs = headings.map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
    expect(slugs, link).toEqual(expect.arrayContaining(anchor ? [anchor] : []))
  }
  expect(read(file)).toMatch(/^# /)
})

test('the README lists every page, and the page on verdicts every verdict', () => {
  expect(PAGES.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([])
  expect(Object.keys(VERDICTS).filter((verdict) => !read('docs/verdicts.md').includes(`\`${verdict}\``))).toEqual([])
})

test('the command reference says what --help says (node scripts/write-reference.ts renews it)', () => {
  const words = (text) => text.replace(/[\s\\]|(?<=\| )-+(?= \|)/g, '')
  expect(words(read('docs/commands.md'))).toBe(words(commandReference()))
})

test.each(commands.map((command) => [command.name(), command]))(
  '%s has a section and an example in the help',
  (name, command) => {
    let help = ''
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp()
    expect(help).toMatch(new RegExp(`Examples?:\n +checkride ${name}`))
    expect(command.helpGroup()).not.toBe('Other:')
  },
)
