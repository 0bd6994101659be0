import argparse
import asyncio
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import cases, in_browser, servers
from benchmarks.cases import Figures
from benchmarks.servers import Server

# Every rate is still counted and checked.
ENV = {"MICROSR_RATE_FACTOR": "1000"}


def forecasts() -> Figures:
    """Four against six, with the start of the process included."""
    figures = {}
    for name, runs in (("forecast_estimate_s", "300"), ("forecast_full_s", "2500")):
        command = [*servers.MICROSR, "forecast", "docs/examples/fight.json", "--runs", runs]
        once = partial(subprocess.run, command, check=True, capture_output=True, cwd=servers.ROOT)
        figures[name] = round(median(timeit.repeat(once, repeat=3, number=1)), 2)
    return figures


def club(folder: Path) -> Figures:
    if not (servers.postgres_program("initdb") and shutil.which("redis-server")):
        print("Without PostgreSQL and Redis, two processes are not measured.", file=sys.stderr)
        return {}
    with servers.postgres() as postgres, servers.Redis(folder) as redis:
        env = ENV | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with Server(folder, env=env) as one, Server(folder, env=env) as two:
            return {"club_actions_per_s": asyncio.run(cases.flat_out([one.port, two.port]))}


def measure(folder: Path) -> Figures:
    with Server(folder, env=ENV) as server:
        with cases.baseline_server(folder) as baseline:
            figures = asyncio.run(cases.one_table(server, baseline))
        figures["actions_per_s"] = asyncio.run(cases.flat_out([server.port]))
        figures |= in_browser.measure(server)
        figures |= asyncio.run(cases.crowd(server))
    figures |= forecasts() | club(folder)
    for name, over in (("action", "baseline"), ("aged", "action"), ("crowded", "action")):
        figures[f"{name}_over_{over}"] = round(figures[f"{name}_ms"] / figures[f"{over}_ms"], 2)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench", description="Measures a real daphne.")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(8192, hard)), hard))
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder))
    lines = (f"{name:26}{value:>10}" for name, value in figures.items())
    print(json.dumps(figures) if args.json else "\n".join(lines))


main()
