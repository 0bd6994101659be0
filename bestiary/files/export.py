"""CSV that a spreadsheet leaves alone, and that imports back unchanged."""

import csv
import io
import re
from collections.abc import Iterable

from rulesets.contract import AnyGame
from rulesets.creatures import Creature, Range

_LIKE_A_FORMULA = re.compile(r"'*[-+=@]")


def guarded(text: str) -> str:
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _LIKE_A_FORMULA.match(text) else text


def _range(span: Range) -> str | int:
    """With "to", since a spreadsheet would turn 5-6 into a date."""
    return span[0] if span[0] == span[1] else guarded(f"{span[0]} to {span[1]}")


def as_csv(game: AnyGame, creatures: Iterable[Creature]) -> str:
    file = io.StringIO()
    rows = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(
        ["Name", *(s.label for s in game.stats), "Appearing", "Traits", "Motive", "Notes"]
    )
    for it in creatures:
        texts = map(guarded, (it.appearing, ", ".join(it.traits), it.motive, it.notes))
        rows.writerow([guarded(it.name), *(_range(it.span(stat)) for stat in game.stats), *texts])
    return file.getvalue()
