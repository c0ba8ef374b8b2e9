import { megabytes } from '../../src-shared/limits.ts'

export class TooLarge extends Error {
  constructor(maxBytes: number) {
    super(`more than the limit of ${megabytes(maxBytes)} was sent`)
  }
}
