"""The openai and anthropic SDKs behind a rate limit, with their default retries."""

import anthropic
import openai
from work import at_once, done, serve

REQUEST = {"model": "none", "messages": [{"role": "user", "content": "Hello."}], "max_tokens": 1}
CLIENTS = {
    "openai": {"sync": openai.OpenAI, "async": openai.AsyncOpenAI},
    "anthropic": {"sync": anthropic.Anthropic, "async": anthropic.AsyncAnthropic},
}
REFUSED = (openai.RateLimitError, anthropic.RateLimitError)


async def calls(peer, mode, url, count):
    """Return the share of `count` calls, made at once, that succeed. Any error but the limit's fails the row."""
    client = CLIENTS[peer][mode](api_key="none", base_url=url)
    create = client.chat.completions.create if peer == "openai" else client.messages.create

    def call(_):
        try:
            return create(**REQUEST).id == "answer"
        except REFUSED:
            return False

    async def async_call(_):
        try:
            return (await create(**REQUEST)).id == "answer"
        except REFUSED:
            return False

    outcomes = await at_once(mode == "async", async_call if mode == "async" else call, range(count))
    await done(client.close())
    return sum(outcomes) / count


if __name__ == "__main__":
    serve(calls)
