"""Many viewers on one live match. `python -m tests.stream.desk.crowd` measures it on the real services."""

import asyncio
import os
import re
import time
from datetime import datetime
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from stream.kafka.producer import EventProducer
from tests import builders as b
from tests.deployment import Deployment, free_port

VIEWERS = 200
LINES_A_SECOND = 4
_ARTICLE = re.compile(rb'data: \{"format".*?"revision":(\d+),"status":"(\w+)".*?"updated_at":"([^"]+)"')


class Sight(NamedTuple):
    revision: int
    delay: float
    """Seconds since the event behind it was sent."""


async def watch(port, match_id, count, play):
    """What each viewer saw, from before `play` runs until the article is final."""
    seated = asyncio.Barrier(count + 1)

    async def viewer():
        # Bare sockets, so that the viewers take little of the processor from the server that they measure.
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
        writer.write(f"GET /api/matches/{match_id}/stream?full=true HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        sights = []
        async for line in reader:
            if article := _ARTICLE.match(line):
                sent = datetime.fromisoformat(article[3].decode()).timestamp()
                sights.append(Sight(int(article[1]), time.time() - sent))
                if len(sights) == 1:
                    await seated.wait()
                if article[2] == b"final":
                    break
        writer.close()
        return sights

    async with asyncio.timeout(180):
        viewers = asyncio.gather(*(viewer() for _ in range(count)))
        await seated.wait()
        await asyncio.to_thread(play)
        return await viewers


def _megabytes(process, field):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def main():
    (first, *rest), _ = b.generated(seed=5)
    with TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        port = free_port()
        desk = deployment.start("serve", "--port", port).says("The desk is at")
        deployment.start_worker()
        deployment.send([first])
        deployment.wait_for(first.match_id, "live")
        idle = _megabytes(desk, "VmRSS")

        def play():
            with EventProducer(deployment.settings) as producer:
                for event in rest:
                    producer.send(event)
                    producer.flush()
                    time.sleep(1 / LINES_A_SECOND)

        viewers = asyncio.run(watch(port, first.match_id, VIEWERS, play))
        last = deployment.article(first.match_id).revision
        delays = [1000 * sight.delay for viewer in viewers for sight in viewer[1:]]
        percentiles = quantiles(delays, n=100)
        print(f"{sum(viewer[-1].revision == last for viewer in viewers)} of {VIEWERS} viewers got the last revision")
        print(f"{len(rest)} lines, {len(delays):,} articles received, load average {os.getloadavg()[0]:.1f}")
        print(
            f"send to viewer: median {percentiles[49]:.0f} ms, p99 {percentiles[98]:.0f} ms, most {max(delays):.0f} ms"
        )
        print(f"server memory: {idle:.0f} MB idle, {_megabytes(desk, 'VmHWM'):.0f} MB at its peak")


if __name__ == "__main__":
    main()
