"""Browser Use with DeepSeek, in the browser that Checkride lends it. UNTESTED: written for browser-use 0.13."""

import os

# These are read when browser_use is imported.
for name in ("ANONYMIZED_TELEMETRY", "BROWSER_USE_CLOUD_SYNC", "BROWSER_USE_VERSION_CHECK"):
    os.environ.setdefault(name, "false")

from browser_use import Agent, Browser, ChatOpenAI


async def answer(question, task):
    # ChatDeepSeek forces a tool call, which DeepSeek's thinking mode may refuse. Here the schema is in the prompt.
    model = ChatOpenAI(
        model=os.environ.get("DEEPSEEK_MODEL", "deepseek-flash"),
        api_key=os.environ["DEEPSEEK_API_KEY"],
        base_url=os.environ.get("DEEPSEEK_BASE_URL", "https://api.deepseek.com"),
        add_schema_to_system_prompt=True,
        dont_force_structured_output=True,
    )
    browser = Browser(cdp_url=task["context"]["browser"]["cdp_url"], keep_alive=True)
    try:
        agent = Agent(task=question, llm=model, browser=browser, use_vision=False, use_judge=False)
        history = await agent.run(max_steps=25)
    finally:
        await browser.stop()
    return {"answer": history.final_result() or "", "completed": history.is_done()}
