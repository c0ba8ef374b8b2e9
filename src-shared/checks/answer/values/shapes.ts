import { LINK } from '../citations.ts'
import { fold } from '../fold.ts'
import { pattern } from '../patterns.ts'
import { ANY_MONTH, dates } from './dates.ts'
import { LICENCE, licenceKey } from './licences.ts'
import { FACE, timeAfter } from './times.ts'

/** A family of strings with a form of its own, so that a value's rivals can be recognised by sight. */
interface Shape {
  noun: string
  finds: RegExp
  /** The same for every spelling of one value. It is given folded text. */
  key: (folded: string) => string
}

const RELEASE = String.raw`v?\d{1,20}(?:\.(?:\d{1,20}|[x*]›)){1,6}(?:[-+.]?[a-z][a-z\d]{0,20}|[-+.]\d{1,20}){0,8}`
const STAGE = String.raw`(?: (?:alpha|beta|rc|preview|canary) ?\d{1,3}›| (?:alpha|beta|rc)›)?`
const OPERATOR = '(?:[<>~=!]=|[<>≥≤^~]) ?'
const AND_UP = pattern`\+| (?:or|and) (?:later|newer|higher|above|greater|up)›`

const VERSION: Shape = {
  noun: 'version',
  finds: pattern`(?<![\w.$€£-])(?:(?:${OPERATOR}|at least )?${RELEASE}|(?:(?:>=|≥|\^) ?|(?<=‹is version )|(?<=‹is )v)\d{1,9})${STAGE}
    (?:,? ?[<!]=? ?\d{1,9}(?:\.\d{1,9}){0,3}|${AND_UP})?(?![\w%]|\.\d)`,
  key(folded) {
    const isFloor = AND_UP.test(folded) && !/\+\w/.test(folded)
    const bare = isFloor ? `>=${folded.replace(AND_UP, '')}` : folded.replace(/^at least /, '>=')
    return bare
      .replace(/(?<=\d) (alpha|beta|rc|preview|canary)(?: ?(\d+))?$/, (_, stage, n) => `-${stage}${n ? `.${n}` : ''}`)
      .replace('≥', '>=')
      .replace('≤', '<=')
      .replace(/[ ,]|(?<![a-z])v(?=\d)/g, '')
  },
}

const SCHEMED = pattern`(?:‹[a-z]{2,5}\+)?${LINK}`
const ADDRESS: Shape = { noun: 'address', finds: SCHEMED, key: (folded) => folded.replace(/\/$/, '') }

const YES_OR_NO: Shape = {
  noun: 'yes or no',
  finds: pattern`‹(?:yes|yep|yeah|no|nope|true|false)(?!, (?:I can|I'll|let me|sure)›)(?=[.,;:!)"]| ?$| ?\n| [(–—-]| (?:and|or|it)›|—)`,
  key: (folded) => (/^[yt]/.test(folded) ? 'yes' : 'no'),
}

const LICENCES: Shape = { noun: 'licence', finds: LICENCE, key: licenceKey }

export const TIME_OF_DAY: Shape = {
  noun: 'time',
  finds: pattern`(?<![\d:.])(?![3-9]\d:|\d+:(?:[6-9]|\d\d:))${FACE}(?![\d:])`,
  key: (folded) => String(timeAfter(` ${folded}`)?.time?.minutes ?? folded),
}

const DAY_OF_YEAR: Shape = {
  noun: 'day',
  finds: pattern`(?<![–-])‹(?:${ANY_MONTH}\.? \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)?(?: of)? ${ANY_MONTH})›(?!–|-\d)`,
  key: (folded) => dates(folded.toUpperCase(), null).map(({ value }) => `${value.month}-${value.day}`)[0] ?? folded,
}

const SHAPES = [VERSION, ADDRESS, YES_OR_NO, LICENCES, TIME_OF_DAY, DAY_OF_YEAR]
const WHOLE = SHAPES.map(({ finds }) => pattern`^${finds}$`)

/** Words around a value that only say what kind of thing it is. */
const LABEL = /^(?:version:?|ver\.?|release|tag|python|node(?:\.js)?|the|(?:typic|usu|gener)ally,?) /

function unwrapped(text: string): string {
  return fold(text)
    .replace(/(?<=[^.])[.。]$/, '')
    .replace(/^(["'`])(.+)\1$|^\(([^()]+)\)$/, '$2$3')
    .replace(/(?<=[^.])[.。]$/, '')
}

export function shapeOf(text: string): Shape | undefined {
  const bare = unwrapped(text).replace(LABEL, '')
  return SHAPES[WHOLE.findIndex((whole) => whole.test(bare))]
}

/** The same for every way of writing one string: "v2.0" and "2.0", "MIT" and "the MIT License". */
export function keyOfText(text: string): string {
  const bare = unwrapped(text)
  return shapeOf(text)?.key(bare.replace(LABEL, '')) ?? bare
}
