/** The build puts a stylesheet's text, or a font's `data:` address, in place of these imports. */
declare module '*.css?raw' {
  const text: string
  export default text
}

declare module '*.woff2?inline' {
  const address: string
  export default address
}
