from argparse import Namespace

import msgspec

from rulesets.forecast.engine import forecast
from rulesets.forecast.files import MAX_BYTES, read_job
from rulesets.games import GAMES
from rulesets.refusal import Refusal
from rulesets.wording import printable

MAX_RUNS = 1_000_000


def run(args: Namespace) -> None:
    if not 1 <= args.runs <= MAX_RUNS:
        raise Refusal(f"--runs must be from 1 to {MAX_RUNS}.")
    with args.file.open("rb") as file:
        job = read_job(file.read(MAX_BYTES + 1))
    result = forecast(job, args.runs, args.seed)
    if args.json:
        print(msgspec.json.encode(result).decode())
        return
    lines = [f"{result.runs} fights; each figure is within {result.margin:.1%}, 19 times in 20."]
    lines += (f"{label}: {share:.1%}" for label, share in result.outcomes())
    lines += (f"{name} falls: {share:.1%}" for name, share in result.falls)
    lines += [f"Rounds, on average: {result.mean_rounds:.1f}", *result.warnings]
    print(*map(printable, lines), GAMES[job.ruleset].tactics, sep="\n")
