"""Names and origins for quick characters."""

from collections.abc import Collection

from rulesets.dice import Dice

NAMES = (
    *("Ansa", "Bram", "Corvin", "Dagna", "Edric", "Fenna", "Garrick", "Hesper", "Ilse", "Joss"),
    *("Kestrel", "Lorcan", "Maud", "Nim", "Osric", "Perrin", "Quill", "Rook", "Sabra", "Tobin"),
    *("Una", "Vesna", "Wren", "Yorick", "Zora", "Aldous", "Briar", "Cael", "Dunstan", "Elspeth"),
)
ORIGINS = (
    "a drowned fishing village",
    "the salt mines",
    "a travelling circus",
    "a monastery with no god",
    "the wrong side of a siege",
    "a charcoal burners’ camp",
    "a disgraced noble house",
    "the back streets of the capital",
)


def unused_name(taken: Collection[str], dice: Dice) -> str:
    free = [name for name in NAMES if name not in taken]
    return dice.pick(free) if free else f"{dice.pick(NAMES)} {len(taken) + 1}"
