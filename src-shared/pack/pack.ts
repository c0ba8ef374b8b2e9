import type { Place } from '../problem.ts'
import type { Task } from './task.ts'

export interface Pack {
  /** As the user would type it: relative to the current folder where that is shorter. */
  file: string
  name: string
  version: string | null
  description: string | null
  tasks: Task[]
  /** Where a task's key (`['ground_truth', 'regex']`) stands in the file, else the nearest thing around it. */
  placeOf(taskIndex: number, keys?: readonly (string | number)[]): Place
}
