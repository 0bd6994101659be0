"""Helpers for tests that talk to real servers."""

import asyncio
import functools
import subprocess

from benchmarks.servers import MICROSR, ROOT, clean_environment
from tests.support.mirror import Mirror


def in_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (await result if asyncio.iscoroutine(result := condition()) else result):
            await asyncio.sleep(0.05)


async def caught_up(*people):
    """Waits until what each socket was sent adds up to a fresh page."""
    for person in people:

        async def equal(person=person):
            snapshot = await person.read()
            return Mirror(*(text for _, text in person.frames)).equals(snapshot)

        await eventually(equal)


async def listening(people):
    for person in people:
        await person.listen()
    return people


def microsr(*arguments, env=None):
    command = [*MICROSR, *map(str, arguments)]
    return subprocess.run(
        command,
        env=env or clean_environment(),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )


def refusal(done):
    assert (done.returncode != 0, done.stdout, "Traceback" in done.stderr) == (True, "", False)
    return done.stderr
