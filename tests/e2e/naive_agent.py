"""Faust used as its documentation shows. It prints what became of the events."""

import asyncio
import json
from pathlib import Path

from stream.settings import load_settings
from stream.worker.agent import faust_app


async def main(settings):
    app = faust_app(settings, Path("naive"))
    taken, decoded, batches = [], [], []

    @app.agent(app.topic(settings.topics.commentary, value_serializer="raw"))
    async def raises_once(stream):
        async for batch in stream.take(10, within=0.1):
            batches.append(batch)
            if len(batches) == 2:
                raise ConnectionError
            taken.extend(batch)

    @app.agent(app.topic(settings.topics.dead_letters, value_serializer="json"))
    async def decodes(stream):
        async for events in stream.noack().noack_take(10, within=0.1):
            decoded.extend(event.value for event in events)

    await app.start()
    receipt = await app.topic(settings.topics.articles).send(key=b"k", value=b"v")
    confirmed_at_once = receipt.done()
    await receipt
    while len(batches) < 2:
        await asyncio.sleep(0.1)
    await asyncio.sleep(4)  # longer than Faust takes to restart an agent, and to commit
    print("\noutcome", json.dumps([len(taken), decoded, confirmed_at_once]), flush=True)
    await app.wait_until_stopped()


if __name__ == "__main__":
    asyncio.run(main(load_settings()))
