import { assetResponse } from '../service/assets.ts'

export const SCHEME = 'checkride'
export const STUDIO_URL = `${SCHEME}://studio/`

export function isStudioUrl(url: string): boolean {
  return url.startsWith(STUDIO_URL)
}

export function serveAsset(root: string, url: string): Promise<Response> {
  return assetResponse(root, isStudioUrl(url) ? new URL(url).pathname : '')
}
