import { pattern } from '../patterns.ts'
import { SMALL_NUMBERS } from './number-words.ts'

/** Long names, each with the start of its SPDX identifier. */
const NAMED = `affero general public=agpl, (?:lesser|library) general public=lgpl, general public=gpl, mozilla public=mpl,
  eclipse public=epl, business source=busl, server side public=sspl, boost software=bsl, apache software=apache,
  mit no attribution=mit-0`
const LONG_NAMES = NAMED.split(/,\s+/).map((pair) => pair.split('=') as [name: string, id: string])
const FAMILIES = `${LONG_NAMES.map(([name]) => name).join('|')}|
  (?:[0-4]|two|three)-clause bsd|0bsd|bsd|mit|isc|apache|[al]?gpl|mpl|epl|eupl|cddl|busl|bsl|sspl|psf|ofl|wtfpl|zlib|
  cc0|cc[ -]by(?:[ -](?:nc|nd|sa)){0,2}|blueoak|unlicensed?|proprietary`

const WORD_LICENCE = '(?: licen[cs]e)?'
const ONE = pattern`
  (?:gnu )?(?:${FAMILIES})${WORD_LICENCE}
  (?:(?:,? version |[ -]?v\.? ?|[ -])?\d(?:\.\d){0,2}(?!\d)(?:[ -]clause)?)?
  (?:\+| only›| or (?:any )?later›|(?:-(?!licen[cs]ed)[a-z\d]{1,20}){0,4})${WORD_LICENCE}`

/** One licence, or an SPDX expression. A plain "or" in prose is read as the operator: neither licence is the whole. */
export const LICENCE = pattern`
  (?<![\w-])${ONE}(?:(?:\)? (?:or|and) \(?|/)${ONE}| with (?:the )?commons[ -]clause| with (?:the )?[\w.-]{1,40}[ -]exception(?:-[\d.]{1,5}\d)?){0,8}›`

function idOf(licence: string): string {
  const named = LONG_NAMES.reduce((text, [name, id]) => text.replace(new RegExp(name), id), licence)
  return named
    .replace(/^gnu | licen[cs]e\b/g, '')
    .replace(/^(\d|two|three)-clause bsd/, (_, count) => `bsd-${SMALL_NUMBERS.get(count) ?? count}-clause`)
    .replace(/(?<=[a-z])(?:,? version |[ -]?v\.? ?| )(?=\d)|(?<=pl|apache)(?=\d)/, '-')
    .replace(/\+$| or (?:any )?later$/, '-or-later')
    .replaceAll(' ', '-')
    .replace(/(?<=\d)\.0(?![.\d])/, '')
}

/** Makes "Apache License, Version 2.0" and "Apache-2.0" the same, and "A OR B" the same as "B OR A". */
export function licenceKey(folded: string): string {
  const parts = folded.replaceAll('/', ' or ').split(/ (or|and) (?!(?:any )?later)/)
  const operators = new Set(parts.filter((_, index) => index % 2 === 1))
  if (operators.size > 1) return folded.replace(/\)+$/, '')
  const ids = parts.filter((_, index) => index % 2 === 0).map(idOf)
  return ids.sort().join(` ${[...operators].join()} `)
}
