import type { ChildProcess } from 'node:child_process'
import { join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import type { Protocol } from 'devtools-protocol'
import { mergeEnv } from '../../../setup/environment.js'
import { UserError } from '../../../src-shared/problem.ts'
import { excerpt } from '../../../src-shared/text/excerpt.ts'
import { killTree, spawnOwned } from '../../system/processes.ts'
import { Tail } from '../../system/tail.ts'
import { newTempFolder, removeTempFolder } from '../../system/temp-folders.ts'
import { type Channel, Connection, within } from './cdp.ts'
import { browserProgram } from './find-browser.ts'
import { guard } from './guard.ts'
import { sandboxFix, sandboxFlags } from './sandbox.ts'

export interface LaunchOptions {
  headed?: boolean
  /** Opens a debugging port, and one tab, for an agent. */
  outside?: boolean
  /** All traffic goes through this, loopback included. */
  proxy?: string
  env?: NodeJS.ProcessEnv
}

/** A tab, paused until it is told to run if it is new. */
export interface Attached {
  channel: Channel
  info: Protocol.Target.TargetInfo
}

/** Has even loopback addresses go through a proxy. */
const NO_BYPASS = '<-loopback>'

const START_MS = 60_000

const UNWANTED_FEATURES = [
  ...['Translate', 'MediaRouter', 'OptimizationHints', 'AutofillServerCommunication', 'HttpsUpgrades'],
  ...['Prerender2', 'PaintHolding', 'SpareRendererForSitePerProcess', 'GlobalMediaControls', 'LensOverlay'],
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'PreloadTopChromeWebUI', 'InitialWebUI', 'WebUIReloadButton'],
]

export const FLAGS = [
  // Nothing but the page may use the network.
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  ...['--disable-domain-reliability', '--disable-breakpad', '--disable-client-side-phishing-detection'],
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  // Nothing may ask a question or stand in the way.
  ...[
    '--no-first-run',
    '--no-default-browser-check',
    '--disable-search-engine-choice-screen',
    '--disable-hang-monitor',
  ],
  ...['--disable-extensions', '--disable-component-extensions-with-background-pages', '--disable-default-apps'],
  ...['--password-store=basic', '--use-mock-keychain', '--disable-popup-blocking', '--disable-prompt-on-repost'],
  // A page behaves the same in any tab and on any machine.
  ...['--disable-background-timer-throttling', '--disable-backgrounding-occluded-windows'],
  ...['--disable-renderer-backgrounding', '--disable-back-forward-cache', '--disable-ipc-flooding-protection'],
  ...['--allow-pre-commit-input', '--disable-field-trial-config', '--force-color-profile=srgb'],
  ...['--disable-dev-shm-usage', '--enable-automation', `--disable-features=${UNWANTED_FEATURES.join()}`],
]

/** Nobody sees the tabs and toolbar that a headless browser still draws. A page's own animations are not affected. */
const HEADLESS = ['--headless', '--hide-scrollbars', '--mute-audio', '--disable-gpu', '--animation-duration-scale=0']

function flagsFor({ headed, outside, proxy, env = process.env }: LaunchOptions, profile: string): string[] {
  return [
    ...FLAGS,
    `--user-data-dir=${join(profile, 'data')}`,
    // A browser also ends when this pipe closes.
    '--remote-debugging-pipe',
    ...(headed ? [] : HEADLESS),
    ...sandboxFlags(env, process.getuid?.()),
    ...(proxy ? [`--proxy-server=${proxy}`, `--proxy-bypass-list=${NO_BYPASS}`] : []),
    ...(outside ? ['--remote-debugging-port=0', 'about:blank'] : ['--no-startup-window']),
  ]
}

/** Chromium keeps a socket in its temporary folder, and gives up if that socket's path is too long. */
function shortPathTo(workingFolder: string): string {
  return process.platform === 'linux' && workingFolder.length > 50 ? '/proc/self/cwd' : workingFolder
}

export class Browser {
  readonly root: Channel
  readonly headed: boolean
  /** Where an outside agent connects. */
  cdpUrl = ''
  /** Settles when the process has gone. `closed` means that it was asked to. */
  readonly exited: Promise<'closed' | 'crashed'>
  readonly #child: ChildProcess
  readonly #profile: string
  readonly #dismissGuard: () => void
  readonly #takers = new Map<string, (tab: Attached) => void>()
  #unclaimed: Attached[] = []
  readonly #log = new Tail(4000)

  constructor(program: string, options: LaunchOptions) {
    this.headed = options.headed ?? false
    this.#profile = newTempFolder()
    // Its own temporary files and crash reports then go when the profile does.
    const env = mergeEnv(process.env, { TMPDIR: shortPathTo(this.#profile), BREAKPAD_DUMP_LOCATION: this.#profile })
    const stdio = ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] as const
    this.#child = spawnOwned(program, flagsFor(options, this.#profile), {
      cwd: this.#profile,
      env,
      stdio: [...stdio],
      // Windows would hide the browser's own window too.
      windowsHide: !this.headed,
    })
    this.#dismissGuard = guard(this.#child, this.#profile)
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => this.#log.add(text))
    this.root = new Connection(this.#child.stdio[3] as Writable, this.#child.stdio[4] as Readable).root
    this.exited = new Promise<'closed' | 'crashed'>((resolve) => {
      this.#child.once('error', () => resolve('crashed'))
      this.#child.once('exit', (code) => resolve(code === 0 ? 'closed' : 'crashed'))
    })
    // What the browser started may keep its pipe open. The pause lets its last messages be read.
    void this.exited.then(() => setTimeout(() => this.root.close(), 100).unref())
    this.root.on('Target.attachedToTarget', ({ sessionId, targetInfo: info }) => {
      const tab = { channel: this.root.child(sessionId), info }
      const take = this.#takers.get(info.browserContextId ?? '') ?? this.#takers.get('')
      if (take) take(tab)
      else this.#unclaimed.push(tab)
    })
  }

  /** Where downloads go, so that they go with the profile. */
  get downloads(): string {
    return join(this.#profile, 'downloads')
  }

  get isGone(): boolean {
    return this.root.isClosed
  }

  /** Opens a context that shares nothing with any other, with one blank tab. Gives its id. */
  async openContext(proxy?: string): Promise<string> {
    const proxied = proxy ? { proxyServer: proxy, proxyBypassList: NO_BYPASS } : {}
    const { browserContextId } = await this.root.send('Target.createBrowserContext', proxied)
    await this.root.send('Target.createTarget', { url: 'about:blank', browserContextId })
    return browserContextId
  }

  /** Hands over each tab of a context, now and from now on; with no context, every tab. Returns how to stop. */
  takeTabs(contextId: string | undefined, take: (tab: Attached) => void): () => void {
    this.#takers.set(contextId ?? '', take)
    const isIts = ({ info }: Attached): boolean => contextId === undefined || info.browserContextId === contextId
    const waiting = this.#unclaimed.filter(isIts)
    this.#unclaimed = this.#unclaimed.filter((tab) => !isIts(tab))
    for (const tab of waiting) take(tab)
    return () => this.#takers.delete(contextId ?? '')
  }

  async start(outside: boolean): Promise<boolean> {
    const attach = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: 'page' }] }
    await this.root.send('Target.setAutoAttach', attach)
    while (outside && !this.isGone && (this.cdpUrl === '' || this.#unclaimed.length === 0)) {
      const [, host] = /DevTools listening on ws:\/\/([^/\s]+)\//.exec(this.#log.text) ?? []
      if (host) this.cdpUrl = `http://${host}`
      await new Promise((resolve) => setTimeout(resolve, 10))
    }
    return !this.isGone
  }

  get log(): string {
    return this.#log.text
  }

  /** Its profile is thrown away, so there is nothing for it to save first. */
  async close(): Promise<void> {
    killTree(this.#child)
    await this.exited
    this.root.close()
    await removeTempFolder(this.#profile)
    this.#dismissGuard()
  }
}

export async function launchBrowser(options: LaunchOptions = {}): Promise<Browser> {
  const program = await browserProgram(options.env ?? process.env)
  const browser = new Browser(program, options)
  if (await within(START_MS, browser.start(options.outside ?? false))) return browser
  await browser.close()
  const fix = sandboxFix(browser.log)
  if (fix) throw new UserError({ message: `the browser ${program} did not start`, fix })
  const lastWords = excerpt(browser.log.trim().split('\n').slice(-3).join(' '), 400)
  throw new UserError({
    message: `the browser ${program} did not start${lastWords && `: ${lastWords}`}`,
    fix: options.headed
      ? 'a browser with a window needs a display; leave out --headed, or use xvfb-run'
      : 'check that it runs by itself, or set CHECKRIDE_BROWSER to another Chrome, Chromium or Edge',
  })
}
