from typing import Literal

from rulesets import fields
from rulesets.records import Frozen


class Options(Frozen):
    reroll_uses: Literal["level", "wisdom"] = "level"
    rerolls_return: Literal["day", "fight"] = "day"
    reroll_die: Literal["replaces", "adds"] = "replaces"
    failed_dodge: Literal["total", "shown"] = "total"
    dodgers: Literal["anyone", "thieves"] = "anyone"


def _option(name: str, label: str, **choices: str) -> fields.Field:
    return fields.pick(name, label, fields.labelled(choices))


OPTION_FIELDS = (
    _option("reroll_uses", "A fighter’s rerolls equal", level="Level", wisdom="Wisdom"),
    _option("rerolls_return", "Rerolls return", day="Each day", fight="Each fight"),
    _option("reroll_die", "In melee the new die", replaces="Replaces the old", adds="Is added"),
    _option(
        "failed_dodge",
        "A failed dodge takes",
        total="The attacker’s whole total",
        shown="Only the damage already shown",
    ),
    _option("dodgers", "Who may dodge", anyone="Anyone", thieves="Thieves only"),
)
