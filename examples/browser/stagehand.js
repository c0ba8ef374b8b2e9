// Stagehand 3 in the browser that Checkride lends it. Version 4 needs an extension, which that browser does not allow.
import { Stagehand } from '@browserbasehq/stagehand'

const { STAGEHAND_MODEL = 'openai/gpt-5.4-mini', STAGEHAND_API_KEY, STAGEHAND_BASE_URL } = process.env

export async function answer(question, { context }) {
  // Stagehand takes the browser's WebSocket address only.
  const { webSocketDebuggerUrl } = await (await fetch(new URL('/json/version', context.browser.cdp_url))).json()
  const stagehand = new Stagehand({
    env: 'LOCAL',
    localBrowserLaunchOptions: { cdpUrl: webSocketDebuggerUrl },
    model: { modelName: STAGEHAND_MODEL, apiKey: STAGEHAND_API_KEY, baseURL: STAGEHAND_BASE_URL },
    disablePino: true,
  })
  await stagehand.init()
  try {
    const { message, completed } = await stagehand
      .agent({ mode: 'dom' })
      .execute({ instruction: question, maxSteps: 25 })
    return { answer: message, completed }
  } finally {
    await stagehand.close()
  }
}
