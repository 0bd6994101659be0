from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec

from rulesets.dice import Dice
from rulesets.hitpoints import MOST
from rulesets.records import Frozen

MAX_LEVEL, MAX_ARMOR = 4, 3
Level = Annotated[int, msgspec.Meta(ge=0, le=MAX_LEVEL)]
HitPoints = Annotated[int, msgspec.Meta(ge=1, le=MOST)]
Armor = Annotated[int, msgspec.Meta(ge=0, le=MAX_ARMOR)]
Spell = Literal["Bless", "Summon", "Tame", "Morph"]

CLASSES = {
    "fighter": "more HP, and each round more damage, the first strike, or more targets",
    "thief": "better at nimble stunts, with a trick a day for each level",
    "mage": "sees auras, scries, and knows a spell for each level",
}
SPELLS: dict[Spell, str] = {
    "Bless": "mend, bar, heal, protect, sharpen or hide",
    "Summon": "call a creature or a force, for a favour or a blow",
    "Tame": "confuse, charm or put to sleep",
    "Morph": "take another shape",
}
# For each face of a d6.
BACKGROUNDS = (
    "noble or knight",
    "woodsman",
    "bard",
    "investigator",
    "doctor",
    "crafter or artificer",
)


class Options(Frozen):
    """The game has none."""


class Build(Frozen):
    hp: HitPoints
    """To start with, the fighter's level included."""
    levels: tuple[Level, Level, Level] = (0, 0, 0)
    """To start with, in the order of CLASSES."""
    backgrounds: tuple[str, ...] = ()
    spells: tuple[Spell, ...] = ()
    armor: Armor = 0
    weapon: str = ""


def backgrounds(first: int, second: int) -> tuple[str, str]:
    """Ruling: roll twice. A double is that background, and monster."""
    return BACKGROUNDS[first - 1], "monster" if first == second else BACKGROUNDS[second - 1]


def new_build(faces: Sequence[int], calling: str, spell: Spell, armor: int, weapon: str) -> Build:
    """From three dice: HP, and two backgrounds."""
    fighter, thief, mage = (int(name == calling) for name in CLASSES)
    told = backgrounds(faces[1], faces[2])
    return Build(faces[0] + fighter, (fighter, thief, mage), told, (spell,) * mage, armor, weapon)


_KITS = {"fighter": (2, "sword"), "thief": (1, "dagger"), "mage": (0, "staff")}


def quick_build(options: Options, dice: Dice) -> Build:
    calling = dice.pick(list(CLASSES))
    return new_build(dice.throw(3).faces, calling, dice.pick(list(SPELLS)), *_KITS[calling])


class _ForecastEntry(msgspec.Struct, forbid_unknown_fields=True):
    hp: HitPoints
    armor: Armor = 0
    fighter: Level = 0


def forecast_build(entry: Mapping[str, Any]) -> Build:
    it = msgspec.convert(entry, _ForecastEntry, strict=False)
    return Build(it.hp, (it.fighter, 0, 0), armor=it.armor)
