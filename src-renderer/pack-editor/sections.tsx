import { MousePointerClick, Plus, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type ObjectShape, shapeOf } from '../../src-shared/pack/reading/shapes.ts'
import { childOf } from '../../src-shared/pack/syntax/tree.ts'
import { taskSchema } from '../../src-shared/pack/task.ts'
import { Fields } from '../editing/form/fields.tsx'
import { inSequence, withoutKeys } from '../editing/form/kinds.tsx'
import { entriesOf, focusField, type Spot } from '../editing/form/spot.ts'
import { IconButton, Menu } from '../editing/menu.tsx'
import { Button } from '../ui/button.tsx'
import { pack, showDialog } from './store.ts'

interface Section {
  title: string
  hint: string
  /** The first `usual` of them always have a field. */
  keys: string[]
  usual: number
}

const SECTIONS: Section[] = [
  {
    title: 'Answer',
    hint: 'The reply must give the true value',
    keys: ['ground_truth', 'answer_type', 'tolerance', 'choices', 'oracle_policy'],
    usual: 2,
  },
  {
    title: 'Citations',
    hint: 'The reply must cite the right source',
    keys: ['required_source', 'source_policy'],
    usual: 1,
  },
  { title: 'Wording', hint: 'Words that the reply must have, or must not', keys: ['expect'], usual: 1 },
  { title: 'Browser', hint: 'What must hold in a page', keys: ['browser'], usual: 1 },
  {
    title: 'Tool calls',
    hint: 'The calls to make, and tools to host',
    keys: ['expected_tools', 'trajectory', 'max_steps', 'tools'],
    usual: 1,
  },
  { title: 'Conversation', hint: 'Further questions, each with its checks', keys: ['turns'], usual: 1 },
]

const TASK = shapeOf(taskSchema) as ObjectShape
const IN_A_SECTION = SECTIONS.flatMap(({ keys }) => keys)

/** A task's keys, or with `isDefaults` those that every task inherits, in a section for each kind of check. */
export function Sections({
  spot,
  header,
  isDefaults = false,
}: {
  spot: Spot
  header: ReactNode
  isDefaults?: boolean
}): ReactNode {
  const given = entriesOf(spot.node).map(({ key }) => key)
  const isGiven = ({ keys }: Section): boolean => keys.some((key) => given.includes(key))
  // A section stays open once it has been, so that emptying its last field does not close it.
  const [opened, setOpened] = useState(() => {
    const used = SECTIONS.filter(isGiven)
    return isDefaults || used.some(({ title }) => title !== 'Citations') ? used : [...used, SECTIONS[0]]
  })
  const isOpen = (section: Section): boolean => opened.includes(section) || isGiven(section)
  const shape = isDefaults ? { ...TASK, required: [] } : TASK
  const general = [...new Set([...TASK.fields.keys(), ...given])].filter(
    (key) => !IN_A_SECTION.includes(key) && !(isDefaults && key === 'id'),
  )
  const hasVariants = given.includes('browser') || given.includes('tools')
  const closed = SECTIONS.filter((section) => !isOpen(section))

  function open(section: Section): void {
    setOpened([...opened, section])
    focusField([...spot.path, section.keys[0] ?? ''])
  }

  function close(section: Section): void {
    pack.edit(
      inSequence(
        withoutKeys(
          spot.path,
          section.keys.filter((key) => childOf(spot.own, key)),
        ),
      ),
    )
    setOpened(opened.filter((other) => other !== section))
  }

  return (
    <>
      <section className="form-section" aria-label={isDefaults ? 'Defaults' : 'Task'}>
        {header}
        <Fields
          spot={spot}
          shape={shape}
          keys={general}
          usual={hasVariants ? ['labels', 'variants'] : ['labels']}
          title={isDefaults ? 'Defaults' : 'Task'}
        />
      </section>
      {SECTIONS.filter(isOpen).map((section) => {
        const { title, keys, usual } = section
        const isOnlyInherited = isGiven(section) && !keys.some((key) => childOf(spot.own, key))
        return (
          <section key={title} className="form-section" aria-label={title} data-single={keys.length === 1}>
            <header className="inline">
              <h2>{title}</h2>
              {isOnlyInherited && <span className="form-origin">from defaults</span>}
              <span className="inline push">
                {title === 'Answer' && !isDefaults && (
                  <Button icon={MousePointerClick} onClick={() => showDialog('oracle')}>
                    Pick from a URL
                  </Button>
                )}
                {!isOnlyInherited && (
                  <IconButton icon={X} label={`Remove the ${title} section`} onClick={() => close(section)} />
                )}
              </span>
            </header>
            <Fields spot={spot} shape={shape} keys={keys} usual={keys.slice(0, usual)} title={title} />
          </section>
        )
      })}
      {closed.length > 0 && (
        <div className="form-section form-more">
          <Menu
            label="Add a kind of check"
            icon={Plus}
            items={closed.map((section) => ({ label: section.title, hint: section.hint, run: () => open(section) }))}
          >
            Add a kind of check
          </Menu>
        </div>
      )}
    </>
  )
}
