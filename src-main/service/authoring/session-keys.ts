import type { KeyStatus } from '../../../src-shared/api/authoring.ts'

/** Keys given in the studio. They join this process's environment, where runs look for them, and reach no file. */
export class SessionKeys {
  /** What each variable held before. */
  readonly #hidden = new Map<string, string | undefined>()

  set(name: string, value: string): void {
    if (!this.#hidden.has(name)) this.#hidden.set(name, process.env[name])
    process.env[name] = value
  }

  remove(name: string): void {
    if (!this.#hidden.has(name)) return
    const before = this.#hidden.get(name)
    if (before === undefined) delete process.env[name]
    else process.env[name] = before
    this.#hidden.delete(name)
  }

  status(names: string[], env: NodeJS.ProcessEnv): KeyStatus {
    const sourceOf = (name: string): KeyStatus['sources'][string] => {
      if (this.#hidden.has(name)) return 'session'
      return env[name] ? 'environment' : null
    }
    return {
      noKeychain: 'The web studio cannot reach the system’s keychain.',
      sources: Object.fromEntries(names.map((name) => [name, sourceOf(name)])),
    }
  }
}
