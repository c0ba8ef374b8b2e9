import type { Find } from '../../../../src-shared/checks/browser/schema.ts'
import type { Action, ActionEvent } from '../../../../src-shared/evidence/browser.ts'
import { checkedOf, fieldIn, isEditable, isLaidOut, isSelect } from './dom.ts'
import { Look } from './look.ts'

/** The reverse of `locate`. A script can also act on what is not shown. */
export function elementOf(find: Find): Element | undefined {
  const found = new Look(document, { withInjected: true })
    .findAll(find)
    .flatMap((one) => (one.partial ? [] : one.element))
  return found.filter(isLaidOut).at(find.nth ?? 0) ?? found.at(find.nth ?? 0)
}

function setValue(field: Element, value: string | string[]): void {
  if (isSelect(field)) for (const option of field.options) option.selected = [value].flat().includes(option.value)
  else if (isEditable(field)) field.textContent = String(value)
  else (field as HTMLInputElement).value = String(value)
}

/** Does an action as an agent's script did it: at once, whatever covers the element. False while that is not there. */
export function actByScript(find: Find, action: Action, source: ActionEvent['source']): boolean {
  const element = elementOf(find)
  if (!element) return false
  const field = fieldIn(element) as HTMLInputElement
  const options = { bubbles: true, composed: true, cancelable: true }
  if ('submit' in action) HTMLFormElement.prototype.requestSubmit.call(element)
  else if ('click' in action) element.dispatchEvent(new MouseEvent('click', options))
  else if ('double_click' in action) element.dispatchEvent(new MouseEvent('dblclick', { ...options, detail: 2 }))
  else if ('press' in action) element.dispatchEvent(new KeyboardEvent('keydown', { ...options, key: action.with }))
  else if ('fill' in action || 'select' in action) {
    setValue(field, action.with)
    if (source !== 'inferred') for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, options))
  } else if (source === 'inferred') field.checked = 'check' in action
  else if (checkedOf(field) !== 'check' in action) field.click()
  return true
}
