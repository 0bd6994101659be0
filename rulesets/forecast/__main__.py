"""A job on standard input; a forecast, or the words of a refusal, on standard output."""

import os
import sys

import msgspec

from rulesets.forecast.engine import Forecast, Job, forecast
from rulesets.refusal import Refusal

if sys.platform != "win32":
    os.nice(19)
_job, _runs, _seconds = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[Job, int, float])
_answer: Forecast | str
try:
    _answer = forecast(_job, _runs, seconds=_seconds)
except Refusal as refusal:
    _answer = str(refusal)
sys.stdout.buffer.write(msgspec.json.encode(_answer))
