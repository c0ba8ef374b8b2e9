import { createHash } from 'node:crypto'
import font from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline'
import tokens from '../../../src-shared/tokens.css?raw'
import evidenceStyles from './evidence.css?raw'
import { type Content, html, Markup } from './markup.ts'
import pageStyles from './page.css?raw'
import tableStyles from './tables.css?raw'

const FONT_FACE = `@font-face{font-family:"Inter Variable";font-weight:100 900;src:url(${font})}`

const STYLES = [FONT_FACE, tokens, pageStyles, tableStyles, evidenceStyles]
  .join('')
  .replace(/\/\*.*?\*\/|(?<=[{};,])\s+|^\s+/gms, '')

/** No script runs and nothing is fetched, even if someone's text were ever to get through as markup. */
const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${createHash('sha256').update(STYLES).digest('base64')}'`,
  'img-src data:',
  'font-src data:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

const LOGO = html`<svg viewBox="0 0 32 32" aria-hidden="true"><rect x="1" y="1" width="30" height="30" rx="7.5" fill="#3b5bdb"/>
  <g stroke="#fff" stroke-linecap="round" stroke-linejoin="round"><path d="M7.5 18.5 12 23 16.6 17.5" fill="none" stroke-width="2.8"/>
  <path d="M24.8 7.7 22.9 17.6 19.8 13.7 15.4 11.3Z" fill="#fff"/></g></svg>`

export function page({ title, outcome, about }: Record<'title' | 'outcome' | 'about', string>, body: Content): string {
  return html`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>${outcome} · ${title} · Checkride</title>
    <style>${new Markup(STYLES)}</style></head>
    <body><header class="top"><div><h1>${title}</h1><p>${about}</p></div><span class="brand">${LOGO}Checkride</span></header>
    <main>${body}</main>
    <footer class="end">A cell is one task under one variant. Every verdict here comes from fixed rules applied to what was recorded. No language model graded.</footer></body></html>\n`
    .text
}
