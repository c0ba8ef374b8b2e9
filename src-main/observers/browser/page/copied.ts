// A masked value that the page itself shows, as a password that it made up, is on record by where it stands.
import type { Copied } from '../../../../src-shared/evidence/browser.ts'
import { literally } from '../../../../src-shared/text/literally.ts'
import { elementOf } from './by-script.ts'
import { isVisible } from './dom.ts'
import { locate } from './locate.ts'
import { Look } from './look.ts'

export function whereShown(text: string, look: Look): Copied | undefined {
  const whole = new RegExp(`(?<![\\p{L}\\d])${literally(text)}(?![\\p{L}\\d])`, 'u')
  const shows = (element: Element): boolean =>
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && whole.test(node.nodeValue ?? ''))
  const element = text.length > 1 && look.elements.find((one) => shows(one) && isVisible(one))
  const shown = element ? look.textOf(element) : ''
  const before = shown.search(whole)
  if (!element || before === -1) return undefined
  return { from: locate(element, look, false), before, after: shown.length - before - text.length }
}

export function readCopied({ from, before, after }: Copied): string | undefined {
  const element = elementOf(from)
  return element && new Look().textOf(element).slice(before, -after || undefined)
}
