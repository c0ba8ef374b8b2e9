import { quoted } from '../../text/excerpt.ts'
import type { Fault, Scalar } from '../syntax/tree.ts'

/** A number's digits and separators, with whatever sign, currency or unit stands around them. */
const NUMBER = /^(\D*?)(\d(?:[\d.,\u00a0\u202f ]*\d)?)(\D*)$/
/** A thousand and more, or one and a bit? */
const EITHER = /^[1-9]\d{0,2}[.,]\d{3}$/
const DECIMAL_COMMA = /^(?:\d+|\d{1,3}(?:[.\u00a0\u202f ]\d{3})+),\d+$/
const DECIMAL_POINT = /^(?:\d+|\d{1,3}(?:,\d{3})+)\.\d+$/

/** Rewrites `19,99` as `19.99` in cells that hold numbers, and refuses what could be read two ways. */
export function settleDecimalCommas(cells: Scalar[], delimiter: string): Fault[] {
  const numbers = cells.map((cell) => {
    const [, before = '', digits = '', after = ''] = (cell.text.length < 100 && NUMBER.exec(cell.text)) || []
    return { cell, before, digits, after }
  })
  const shows = (style: RegExp): boolean => numbers.some(({ digits }) => style.test(digits) && !EITHER.test(digits))
  // Spreadsheets save with semicolons exactly where the comma is the decimal mark.
  const commaMayBeDecimal = shows(DECIMAL_COMMA) || (delimiter === ';' && !shows(DECIMAL_POINT))
  const faults: Fault[] = []
  for (const { cell, before, digits, after } of numbers) {
    if (!EITHER.test(digits)) {
      if (DECIMAL_COMMA.test(digits)) cell.text = before + digits.replace(/[^\d,]/g, '').replace(',', '.') + after
    } else if (commaMayBeDecimal) {
      const [whole, decimal] = [digits.replace(/\D/, ''), `${digits.replace(',', '.')}0`]
      faults.push({
        at: cell.at,
        message: `${quoted(cell.text)} could mean ${whole} or ${Number(decimal)}`,
        fix: `write ${whole} without a separator, or ${decimal} with a fourth decimal`,
      })
    }
  }
  return faults
}
