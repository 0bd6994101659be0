from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.forms import LineField, WholeNumberField
from characters.builders.base import Builder, armor_field, one_of, score_field
from rulesets.hitpoints import MOST
from rulesets.refusal import Refusal
from rulesets.tactical.characters import ABILITIES, ADVISED_HP, ASSIGNED, ROLES, Build

_USES = ("melee, hurling", "shots, dodging", "magic, for and against", "noticing")
_ARMOR = ("none", "the usual armor", "rare")


class Form(Builder):
    def lay_out(self) -> None:
        draft = self.draft
        self.start = start = draft.old or Build(ASSIGNED, "fighter", weapon="sword")
        if draft.talents_open:
            values = range(-4, 5) if draft.old else ASSIGNED
            scores = {
                name.lower(): score_field(name, values, score, use)
                for name, score, use in zip(ABILITIES, start.scores, _USES, strict=True)
            }
            text = "Added to a d6. Share out +1, +1, 0 and −1: picking one swaps it."
            if draft.old:
                self.section(
                    "Modifiers", "As GM, you can set these freely.", scores, layout="scores"
                )
            else:
                self.section("Modifiers", text, scores, layout="scores swapping")
            roles = {
                str(r): f"{r.capitalize()}: {does}"
                for r, does in ROLES.items()
                if draft.gm or r != "ranger"
            }
            advice = "A caster wants Charisma, and a thief Dexterity."
            self.section("Calling", advice, {"role": one_of("You are a", roles, start.role)})
        if draft.gm:
            hp = WholeNumberField(label="HP", min_value=1, max_value=MOST, initial=start.hp)
            self.section("Hit points", f"The game advises {ADVISED_HP} at most.", {"hp": hp})
        kit = {
            "armor": armor_field(_ARMOR, start.armor),
            "shield": forms.BooleanField(
                label="A shield: +1 to dodge", required=False, initial=start.shield
            ),
            "weapon": LineField(
                label="Melee weapon", max_length=30, required=False, initial=start.weapon
            ),
            "missile": LineField(
                label="Ranged weapon", max_length=30, required=False, initial=start.missile
            ),
        }
        text = "Armor comes off damage, and off your dodge. With no weapon you fight bare-handed."
        self.section("Arms", text, kit)

    def assemble(self, data: dict[str, Any]) -> Build:
        named = ("role", "hp", "armor", "shield", "weapon", "missile")
        build: Build = replace(self.start, **{name: data[name] for name in named if name in data})
        if self.draft.talents_open:
            build = replace(build, scores=tuple(data[name.lower()] for name in ABILITIES))
        if not self.draft.old and sorted(build.scores) != sorted(ASSIGNED):
            raise Refusal("Use each of +1, +1, 0 and −1 once.")
        if build.hp > max(ADVISED_HP, self.start.hp):
            self.warning = f"{build.hp} HP is more than the {ADVISED_HP} that the game advises."
        return build
