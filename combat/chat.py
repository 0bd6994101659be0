"""Messages, whispers and /roll. None of them can be undone."""

import re

from campaigns.models import Seat
from combat.commands import Turn, once
from rulesets import notation
from rulesets.dice import Dice
from rulesets.events import Event, Line
from rulesets.refusal import Refusal

EVERYONE, GMS = "", "gm"
_ROLL = re.compile(r"/(?:roll|r)(?=$|[\s\d]|d[\d%])\s*(?P<dice>[^#]*)#?(?P<why>.*)", re.IGNORECASE)


def _line(seat: Seat, text: str, note: str, dice: Dice) -> Line:
    if not re.match(r"/\w", text):
        return Line(text, note=note, tone="chat", speaker=seat.name)
    asked = _ROLL.fullmatch(text)
    if not asked:
        raise Refusal("The one command here is /roll, as in /roll 2d6+1.")
    written, why = asked["dice"].strip(), asked["why"].strip()
    total, rolls = notation.roll(
        notation.parse(written), dice, written, "" if seat.gm else seat.key
    )
    if not rolls:
        raise Refusal("There are no dice in that roll. Try /roll 2d6+1.")
    return Line(f"{seat.name} rolls {written}{f' ({why})' * bool(why)}: {total}.", rolls, note)


def say(seat: Seat, command: str, text: str, to: str, dice: Dice) -> None:
    """A whisper is between the GMs and one player."""

    def step(turn: Turn) -> None:
        listener = next((s for s in turn.current.seats if s.key == to), None)
        if to == EVERYONE:
            reader, note = "", ""
        elif to == GMS:
            reader, note = (
                ("", "For the GM alone.") if seat.gm else (seat.key, "Whispered to the GM.")
            )
        elif seat.gm and listener:
            reader, note = listener.key, f"Whispered to {listener.name}."
        else:
            raise Refusal("You cannot whisper to that seat.")
        turn.log([Event(_line(seat, text, note, dice), secret=to != EVERYONE, reader=reader)])

    once(seat, command, step)
