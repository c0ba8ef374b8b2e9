import { findProjectFolder } from '../project/config.ts'
import { hasStore, openStore, type Store, storeFolder } from '../store/sqlite.ts'

/** A folder's store, opened on first use and made only when there is something to put in it. */
export class FolderStore {
  readonly #folder: string
  #opened: Promise<Store> | null = null

  constructor(folder: string, chosen?: string) {
    this.#folder = storeFolder(findProjectFolder(folder), chosen)
  }

  open(): Promise<Store> {
    this.#opened ??= openStore(this.#folder).catch((error: unknown) => {
      // The user may mend the cause and try again.
      this.#opened = null
      throw error
    })
    return this.#opened
  }

  async existing(): Promise<Store | null> {
    return this.#opened || hasStore(this.#folder) ? this.open() : null
  }

  async close(): Promise<void> {
    await (await this.#opened?.catch(() => null))?.destroy()
  }
}
