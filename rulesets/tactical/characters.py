from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec

from rulesets.dice import Dice
from rulesets.hitpoints import MOST
from rulesets.records import Frozen
from rulesets.tactical.options import Options

Score = Annotated[int, msgspec.Meta(ge=-9, le=9)]
HitPoints = Annotated[int, msgspec.Meta(ge=1, le=MOST)]
Armor = Annotated[int, msgspec.Meta(ge=0, le=3)]
Role = Literal["fighter", "thief", "caster", "ranger", "none"]

ABILITIES = ("Strength", "Dexterity", "Charisma", "Wisdom")
ASSIGNED = (1, 1, 0, -1)
STARTING_HP, ADVISED_HP = 4, 5
ROLES: dict[Role, str] = {
    "fighter": "may reroll their own die, once the dice are seen",
    "thief": "+1 to dodge",
    "caster": "works magic, with Charisma",
    "ranger": "may reroll, but only at range",
    "none": "gets by on wits",
}


class Build(Frozen):
    scores: tuple[Score, Score, Score, Score] = (0, 0, 0, 0)
    """In the order of ABILITIES."""
    role: Role = "none"
    hp: HitPoints = STARTING_HP
    armor: Armor = 0
    shield: bool = False
    weapon: str = ""
    """Empty for bare hands."""
    missile: str = ""


_QUICK: tuple[Build, ...] = (
    Build((1, 1, -1, 0), "fighter", armor=1, weapon="longsword", missile="crossbow"),
    Build((1, 0, -1, 1), "fighter", armor=1, shield=True, weapon="axe"),
    Build((0, 1, 1, -1), "thief", weapon="dagger", missile="short bow"),
    Build((1, 1, 0, -1), "thief", shield=True, weapon="cudgel", missile="sling"),
    Build((-1, 0, 1, 1), "caster", weapon="staff"),
    Build((0, 1, 1, -1), "caster", weapon="sickle"),
)


def quick_build(options: Options, dice: Dice) -> Build:
    return dice.pick(_QUICK)


class _ForecastEntry(msgspec.Struct, forbid_unknown_fields=True):
    hp: HitPoints
    armor: Armor = 0
    strength: Score = msgspec.field(default=0, name="str")


def forecast_build(entry: Mapping[str, Any]) -> Build:
    it = msgspec.convert(entry, _ForecastEntry, strict=False)
    return Build((it.strength, 0, 0, 0), hp=it.hp, armor=it.armor, weapon="weapon")
