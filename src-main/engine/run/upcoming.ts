import type { Task } from '../../../src-shared/pack/task.ts'
import { cellsIn, type Plan } from './plan.ts'

/** A browser that is opened for a fixture cannot serve a running app, nor the other way round. */
const needOf = ({ browser }: Task): string => (!browser ? 'none' : browser.url === undefined ? 'fixture' : 'app')

/** The attempts that have yet to begin, so that a browser is opened ahead of time only for one that will use it. */
export class Upcoming {
  readonly #counts = new Map<string, number>()

  /** A task for each attempt. */
  constructor(tasks: Iterable<Task>) {
    for (const task of tasks) this.#counts.set(needOf(task), this.like(task) + 1)
  }

  /** How many need the same kind of browser as this task. */
  like(task: Task): number {
    return this.#counts.get(needOf(task)) ?? 0
  }

  begin(task: Task): void {
    this.#counts.set(needOf(task), this.like(task) - 1)
  }
}

/** Of a run with a fixed number of repeats. `done` has the positions of the attempts that are stored. */
export function upcomingIn(plan: Plan, done: ReadonlySet<number>): Upcoming {
  const { repeat } = plan.settings
  function* tasks(): Generator<Task> {
    for (const [index, { chosen }] of cellsIn(plan).entries())
      for (let position = index * repeat; position < (index + 1) * repeat; position++)
        if (!done.has(position)) yield chosen.task
  }
  // A stand-in leaves out attempts as it goes.
  const all = [...tasks()]
  return new Upcoming(plan.standIn && plan.standIn.attempts < all.length ? [] : all)
}
