// Monaco styles itself with <style> elements and style attributes, and the page's content security policy refuses
// both. Rather than loosen the policy, both are applied through the CSS object model, which only our scripts reach.
import workerUrl from './monaco-worker.ts?worker&url'

interface PolicyRules {
  createHTML?: (html: string) => string
  createScriptURL?: (url: string) => string
}

const { trustedTypes } = globalThis as {
  trustedTypes?: { createPolicy(name: string, rules: PolicyRules): PolicyRules }
}
const policy = (name: string, rules: PolicyRules): PolicyRules => trustedTypes?.createPolicy(name, rules) ?? rules

/** Monaco escapes every < in the user's text, so what looks like a tag is one of its own. */
function withStylesAside(html: string): string {
  return html.replace(/<[^<>]*>/g, (tag) => tag.replace(' style="', ' data-style="'))
}

const workers = policy('monaco-worker', { createScriptURL: () => workerUrl })

Object.assign(globalThis, {
  MonacoEnvironment: {
    getWorker: () => new Worker(workers.createScriptURL?.('') ?? workerUrl),
    createTrustedTypesPolicy: (name: string, rules: PolicyRules) =>
      policy(name, rules.createHTML ? { createHTML: withStylesAside } : rules),
  },
})

const sheets = new Map<Element, CSSStyleSheet>()

function adoptStyleElements(): void {
  for (const element of document.querySelectorAll('style')) {
    const sheet = sheets.get(element) ?? new CSSStyleSheet()
    if (!sheets.has(element)) document.adoptedStyleSheets.push(sheet)
    sheets.set(element, sheet)
    sheet.replaceSync(element.textContent)
  }
}

new MutationObserver(adoptStyleElements).observe(document.head, { childList: true, subtree: true, characterData: true })

/** Applies the styles that were set aside in `host`, before each is first painted. */
export function applyStylesIn(host: HTMLElement): () => void {
  const observer = new MutationObserver(() => {
    for (const element of host.querySelectorAll<HTMLElement>('[data-style]')) {
      // What Monaco has set since is newer.
      element.style.cssText = `${element.dataset.style};${element.style.cssText}`
      delete element.dataset.style
    }
  })
  observer.observe(host, { childList: true, subtree: true })
  return () => observer.disconnect()
}
