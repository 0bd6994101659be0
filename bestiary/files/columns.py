"""Which column holds what."""

import re
from functools import cache

from rulesets.contract import AnyGame
from rulesets.refusal import Refusal

_TEXT_COLUMNS = {
    "name": ("name", "creature", "monster", "foe", "creature name", "monster name"),
    "appearing": ("appearing", "number appearing", "no appearing", "number"),
    "traits": ("traits", "trait"),
    "motive": ("motive", "motives", "motivation"),
    "notes": ("notes", "note", "details", "description"),
}


@cache
def _meanings(game: AnyGame) -> dict[str, tuple[int, str]]:
    """For each heading that we know: how far down the aliases it comes, and what it means."""
    stats = {stat.key: (stat.key, stat.label.casefold(), *stat.aliases) for stat in game.stats}
    return {
        heading: (rank, key)
        for key, headings in (_TEXT_COLUMNS | stats).items()
        for rank, heading in reversed(list(enumerate(headings)))
    }


def _meaning(game: AnyGame, heading: str) -> tuple[int, str] | None:
    """In "Notes / details" and "AC (natural)", the first part decides."""
    words = re.findall(r"[^\W_]+", re.split(r"[/(]", heading[:80], maxsplit=1)[0].casefold())
    return _meanings(game).get(" ".join(words))


def is_header(game: AnyGame, cells: list[str]) -> bool:
    keys = {found[1] for cell in cells if cell and (found := _meaning(game, cell))}
    return "name" in keys and any(stat.key in keys for stat in game.stats)


def columns(game: AnyGame, header: list[str]) -> dict[str, int]:
    """Where two headings mean the same, the closer one wins and the other is kept as a note."""
    found: dict[str, tuple[int, int]] = {}
    known = (
        (meaning, index) for index, cell in enumerate(header) if (meaning := _meaning(game, cell))
    )
    for (rank, key), index in sorted(known):
        if found.setdefault(key, (rank, index)) != (rank, index) and found[key][0] == rank:
            raise Refusal(f"Two columns are headed “{header[index].strip()}”. Rename one.")
    missing = [s.label for s in game.stats if s.default is None and s.key not in found]
    if missing:
        raise Refusal(f"The header has no column for {' or '.join(missing)}.")
    return {key: index for key, (_, index) in found.items()}
