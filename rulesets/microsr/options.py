from typing import Literal

from rulesets import fields
from rulesets.records import Frozen


class Options(Frozen):
    scores: Literal["standard", "gritty"] = "standard"
    armor: bool = True
    magic: bool = True
    time_magic: bool = False
    any_melee: bool = False
    heavy_weapons: bool = True
    criticals: bool = False
    help: bool = True
    save_rerolls: bool = True
    deadly_poison: bool = True


_SCORES = {"standard": "Standard (+2 +1 +1 0 −1 −1)", "gritty": "Gritty (+1 +1 0 0 −1 −2)"}

OPTION_FIELDS = (
    fields.pick("scores", "Scores", fields.labelled(_SCORES)),
    fields.tick("armor", "Players may choose armor"),
    fields.tick("magic", "Players may be magic-users"),
    fields.tick("time_magic", "Navitas also covers time"),
    fields.tick("any_melee", "Blade master covers every melee weapon"),
    fields.tick("heavy_weapons", "Heavy weapons: −1 to hit, two wounds"),
    fields.tick("criticals", "Criticals: snake eyes and crowns"),
    fields.tick("help", "Characters can help each other’s checks"),
    fields.tick("save_rerolls", "Saves can be rerolled"),
    fields.tick("deadly_poison", "A failed save against poison kills (otherwise: out of action)"),
)
