"""Forecasts run in a process of their own, at the lowest priority, so that no table waits."""

import subprocess
import sys
from pathlib import Path
from threading import BoundedSemaphore

import msgspec

import rulesets
from campaigns.throttle import TooFast
from rulesets.creatures import Squad
from rulesets.forecast.engine import Forecast, Job
from rulesets.refusal import Refusal
from rulesets.table.scene import Table

AT_ONCE = 2
# How many fights, in how many seconds at most.
ESTIMATE, FULL = (300, 0.5), (2500, 8.0)
GRACE_SECONDS = 15

_running = BoundedSemaphore(AT_ONCE)


class Busy(TooFast):
    pass


def job_for(table: Table, squads: tuple[Squad, ...], sizes: dict[str, int]) -> Job:
    options = msgspec.to_builtins(table.options)
    return Job(table.game.key, options, table.setup.sheets, table.stored, squads, sizes)


def run(job: Job, runs: int, seconds: float) -> Forecast:
    # Waiting for a turn would tie up the threads that serve the tables.
    if not _running.acquire(blocking=False):
        raise Busy("Other forecasts are running. This one starts in a moment.")
    try:
        done = subprocess.run(
            [sys.executable, "-m", "rulesets.forecast"],
            input=msgspec.json.encode((job, runs, seconds)),
            cwd=Path(rulesets.__file__).parent.parent,
            stdout=subprocess.PIPE,
            timeout=seconds + GRACE_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired as error:
        raise Refusal("That forecast took too long. Try fewer foes.") from error
    finally:
        _running.release()
    answer: Forecast | str = msgspec.json.decode(done.stdout, type=Forecast | str)
    if isinstance(answer, str):
        raise Refusal(answer)
    return answer
