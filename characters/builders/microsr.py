from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.forms import LineField
from characters.builders.base import Builder, one_of, score_field, some_of
from rulesets.microsr import characters, tables, words
from rulesets.microsr.characters import KNIFE, Build, Weapon
from rulesets.refusal import Refusal
from rulesets.wording import signed

MAX_WEAPONS = 8
_USES = (
    "attacks",
    "initiative, noticing",
    "sneaking, hiding",
    "tracking, first aid",
    "knowledge, spells",
    "climbing, running",
)


class Form(Builder):
    opening_dice = 6
    opening_roll = "a score for each domain"
    rows = ("weapon", "kind", "heavy")

    def lay_out(self) -> None:
        assigned = tables.ASSIGNED_SCORES[self.draft.options.scores]
        self.start: Build = self.draft.old or Build(assigned, weapons=(KNIFE,))
        if self.draft.talents_open:
            self._scores()
            self._talents()
        self._kit()

    def _scores(self) -> None:
        draft, scores, layout = self.draft, self.start.scores, "scores"
        values: Any = scores
        if draft.old:
            text, values = "As GM, you can set these freely.", range(-4, 5)
        elif draft.faces:
            rolled = characters.rolled_scores(draft.faces, draft.options)
            pairs = (
                f"{d.title()} {signed(s)}" for d, s in zip(tables.DOMAINS, rolled, strict=True)
            )
            self.section("Domains", f"You rolled: {', '.join(pairs)}.", {})
            return
        elif draft.options.scores == "gritty":
            text = "Each score runs from −2 to +1, and together they add up to −1."
        else:
            text = "Added to 2d6 in a check. Share out +2, +1, +1, 0, −1, −1: picking one swaps it."
            layout = "scores swapping"
        asked = {
            domain: score_field(domain.title(), values, score, use)
            for domain, score, use in zip(tables.DOMAINS, scores, _USES, strict=True)
        }
        self.section("Domains", text, asked, layout=layout, rolls=not draft.old)

    def _talents(self) -> None:
        start = self.start
        magic = self.draft.options.magic or self.draft.gm
        if magic:
            paths = {"perks": "Two perks", "magic": "Magic: three words of power"}
            path = one_of("Path", paths, "magic" if start.words else "perks")
            self.section("Talent", "A character has perks or magic, never both.", {"path": path})
        perks = {perk: f"{perk.capitalize()}: {text}" for perk, text in tables.PERKS.items()}
        asked = {
            "perks": some_of("Choose two", perks, start.perks, 2),
            "expertise": LineField(
                label="Field of expertise", max_length=60, required=False, initial=start.expertise
            ),
            "contact": LineField(
                label="Who is your contact?", max_length=120, required=False, initial=start.contact
            ),
        }
        asked["expertise"].widget.attrs["data-needs"] = "perks=expertise"
        asked["contact"].widget.attrs["data-needs"] = "perks=contact"
        self.section("Perks", "", asked, when="path=perks" * magic)
        if magic:
            kinds = {"action": tables.ACTION_WORDS, "realm": tables.REALM_WORDS}
            choices = {
                word: f"{word} ({kind}): {meaning}"
                for kind, meanings in kinds.items()
                for word, meaning in meanings.items()
                if words.can_learn(word, ())
            }
            self.section(
                "Words of power",
                "A spell joins an action to a realm: take at least one of each. Casting is Lore.",
                {"words": some_of("Choose three", choices, start.words, 3)},
                when="path=magic",
            )

    def _kit(self) -> None:
        if self.draft.options.armor or self.draft.gm:
            armors = {
                name: f"{name.title()}: AC {ac}" + f", movement {signed(movement)}" * bool(movement)
                for name, (ac, movement) in tables.ARMOR.items()
            }
            asked = {
                "armor": one_of("Armor worn", armors, self.start.armor),
                "shield": forms.BooleanField(
                    label="A shield: +1 AC", required=False, initial=self.start.shield
                ),
            }
            text = (
                "An attack must beat your AC. The movement penalty hinders Athletics and Stealth."
            )
            self.section("Armor", text, asked)
        rows: list[Weapon | None] = [*self.start.weapons, None] if self.draft.old else [None, KNIFE]
        # The page that was sent may have had more rows than the sheet has now.
        while f"weapon{len(rows) + 1}" in self.data and len(rows) < MAX_WEAPONS:
            rows.append(None)
        asked = {}
        for n, weapon in enumerate(rows[:MAX_WEAPONS], 1):
            weapon = weapon or Weapon("", "blade")
            asked[f"weapon{n}"] = LineField(
                label=f"Weapon {n}", max_length=30, required=False, initial=weapon.name
            )
            asked[f"kind{n}"] = forms.ChoiceField(
                label="Kind",
                choices=tables.WEAPON_KINDS.items(),
                initial=weapon.kind,
                required=False,
            )
            asked[f"heavy{n}"] = forms.BooleanField(
                label="Heavy", required=False, initial=weapon.heavy
            )
        text = (
            "Name each one; clear a name to drop it. A heavy weapon is −1 to hit, for two wounds."
        )
        self.section("Weapons", text, asked, layout="weapons")

    def assemble(self, data: dict[str, Any]) -> Build:
        weapons = tuple(
            Weapon(data[f"weapon{n}"], data[f"kind{n}"] or "blade", data[f"heavy{n}"])
            for n in range(1, MAX_WEAPONS + 1)
            if data.get(f"weapon{n}")
        )
        worn = {name: data[name] for name in ("armor", "shield") if name in data}
        build = replace(self.start, weapons=weapons, **worn)
        return self._with_talents(build, data) if self.draft.talents_open else build

    def _with_talents(self, build: Build, data: dict[str, Any]) -> Build:
        draft = self.draft
        if draft.faces and not draft.old:
            scores = characters.rolled_scores(draft.faces, draft.options)
        else:
            scores = tuple(data[domain] for domain in tables.DOMAINS)
            if not draft.old:
                characters.check_scores(scores, draft.options)
        magic = data.get("path") == "magic"
        perks, known = ((), data["words"]) if magic else (data["perks"], ())
        perks, known = tuple(dict.fromkeys(perks)), tuple(dict.fromkeys(known))
        characters.check_talents(perks, known, magic)
        for perk in ("expertise", "contact"):
            if perk in perks and not data[perk]:
                raise Refusal(f"Describe your {perk}, for the GM to accept.")
        named = {perk: data[perk] * (perk in perks) for perk in ("expertise", "contact")}
        return replace(build, scores=scores, perks=perks, words=known, **named)
