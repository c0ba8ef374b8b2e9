import { readFileSync } from 'node:fs'
import { builtScript } from '../../../system/places.ts'
import type { Channel } from '../cdp.ts'
import { BINDING, type ProbeSettings } from '../page/messages.ts'
import type { Conditions } from '../variants/conditions.ts'
import { PROBE, RENEW } from './frame.ts'

export interface Preparation extends ProbeSettings {
  conditions: Conditions
  /** A browser with a window keeps that window's size, unless a variant asks for another. */
  headed: boolean
  isDriven: boolean
}

const VIEWPORT = { width: 1280, height: 720 }

let bundle: string | undefined

function probeSource({ attributes, finds, mask, scopes, takesSnapshots }: ProbeSettings): string {
  bundle ??= readFileSync(builtScript('probe'), 'utf8')
  const start = `globalThis.${PROBE} = probe.start(${JSON.stringify({ attributes, finds, mask, scopes, takesSnapshots })}); globalThis.probed = document`
  // A window that a script opens keeps its world when its first page replaces the blank one, and nothing runs anew.
  return `globalThis.${RENEW} = () => { if (globalThis.probed !== document) { ${bundle}\n${start} } }
    addEventListener('DOMContentLoaded', ${RENEW}, true)
    ${RENEW}()`
}

/** Makes the function that puts the probe and the variant into a tab or an out-of-process frame. */
export function preparer(preparation: Preparation): (channel: Channel, isTab: boolean) => Promise<unknown> {
  const { conditions, headed, isDriven } = preparation
  const { script, timezone, latencyMs: latency, viewport = headed ? undefined : VIEWPORT } = conditions
  const source = probeSource(preparation)
  return (channel, isTab) =>
    Promise.all([
      channel.tell('Page.enable', { enableFileChooserOpenedEvent: true }),
      isDriven && channel.tell('Page.setInterceptFileChooserDialog', { enabled: true }),
      channel.tell('Runtime.enable'),
      channel.tell('Network.enable'),
      channel.tell('Runtime.addBinding', { name: BINDING, executionContextName: PROBE }),
      channel.tell('Page.addScriptToEvaluateOnNewDocument', { source, worldName: PROBE, runImmediately: true }),
      script && channel.tell('Page.addScriptToEvaluateOnNewDocument', { source: script }),
      timezone && channel.tell('Emulation.setTimezoneOverride', { timezoneId: timezone }),
      latency &&
        channel.tell('Network.emulateNetworkConditions', {
          offline: false,
          latency,
          downloadThroughput: -1,
          uploadThroughput: -1,
        }),
      isTab &&
        viewport &&
        channel.tell('Emulation.setDeviceMetricsOverride', { ...viewport, deviceScaleFactor: 0, mobile: false }),
      isTab && isDriven && channel.tell('Emulation.setFocusEmulationEnabled', { enabled: true }),
    ])
}
