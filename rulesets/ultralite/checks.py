"""N in 6 passes on N or less. Also the thief's tricks, which the app only counts."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rulesets import fields
from rulesets.events import Mod, bonus, mods
from rulesets.fields import Choice
from rulesets.figures import Figure
from rulesets.odds import Odds, tally
from rulesets.offers import Command, Offer
from rulesets.ultralite import health
from rulesets.ultralite.state import Play
from rulesets.wording import signed


class Check(NamedTuple):
    label: str
    attempt: str
    chance: int
    helped_by: str = ""
    """The class whose level is added."""


CHECKS = {
    "difficult": Check("Difficult", "something difficult", 1),
    "common": Check("Common stunt", "a common stunt", 4),
    "background": Check("Background", "something from their background", 4),
    "object": Check("Have an object", "to have the right object on them", 4),
    "nimble-difficult": Check("Nimble, difficult", "a difficult nimble stunt", 1, "thief"),
    "nimble-common": Check("Nimble, common", "a common nimble stunt", 4, "thief"),
    "auras": Check("See auras", "to see auras", 1, "mage"),
    "scry": Check("Scry", "to scry", 1, "mage"),
}
ASKABLE = tuple(Choice(key, check.label) for key, check in CHECKS.items())
TRICKS = ("log decoy", "hidden weapon", "perfect camouflage", "shadow double", "smoke bomb")


def passes(face: int, chance: int) -> bool:
    return face <= chance


@cache
def odds_in_six(chance: int) -> Odds:
    return tally(1, lambda faces: "good" if passes(faces[0], chance) else "bad", {"good": "pass"})


def attempt(
    scene: Play, figure: Figure, what: str, chance: tuple[Mod, ...], term: str, secret: bool = False
) -> bool:
    """The chance of a foe would give its level away, so only the GM reads that."""
    roll = scene.roll(figure, 1, what)
    passed = passes(roll.total, bonus(chance))
    parts = " ".join(f"{signed(mod.value)} {mod.name}" for mod in chance).removeprefix("+")
    needs = f"{max(0, min(6, bonus(chance)))} in 6" + f" ({parts})" * (len(chance) > 1) + "."
    scene.say(
        f"{figure.name} tries {what}: {'success' if passed else 'failure'}.",
        roll,
        note=needs * figure.known,
        aside=needs * (not figure.known),
        tone="good" if passed else "bad",
        term=term,
        secret=secret,
    )
    return passed


def chance_of(
    scene: Play, figure: Figure, base: int, helped_by: str, extra: int
) -> tuple[Mod, ...]:
    level = health.level(scene, figure, helped_by) if helped_by else 0
    return (Mod("base", base), *mods((helped_by, level), ("GM’s call", extra)))


def _chance(scene: Play, command: Command) -> tuple[Mod, ...]:
    kind = CHECKS[command.text("kind")]
    return chance_of(
        scene, scene.cast[command.actor], kind.chance, kind.helped_by, command.number("modifier")
    )


def check(scene: Play, command: Command) -> None:
    what, secret = CHECKS[command.text("kind")].attempt, command.flag("secret")
    attempt(scene, scene.cast[command.actor], what, _chance(scene, command), "checks", secret)


def check_odds(scene: Play, command: Command) -> Odds:
    return odds_in_six(bonus(_chance(scene, command)))


def requested(scene: Play, figure: Figure, kind: str, modifier: int) -> Offer | None:
    if scene.state.body(figure.id).dead:
        return None
    return Offer(check, "", figure.id, fixed={"kind": kind, "modifier": modifier}, odds=check_odds)


def play_trick(scene: Play, command: Command) -> None:
    scene.state.body(command.actor).tricks_spent += 1
    scene.say(
        f"{scene.cast[command.actor].name} plays a trick: {command.text('trick')}.", term="thief"
    )


def moves(scene: Play, figure: Figure) -> Iterator[Offer]:
    if not health.hp(scene, figure) or scene.state.body(figure.id).tamed == "asleep":
        return
    if left := health.tricks_left(scene, figure):
        tricks = (fields.buttons("trick", tuple(Choice(t, t.capitalize()) for t in TRICKS)),)
        yield Offer(
            play_trick,
            f"Trick ({left} left)",
            figure.id,
            str(left),
            fields=tricks,
            folded=True,
            term="thief",
        )
    kinds = tuple(
        choice
        for choice in ASKABLE
        if not (name := CHECKS[choice.value].helped_by) or health.level(scene, figure, name)
    )
    asked = (fields.buttons("kind", kinds), fields.MODIFIER, *[fields.SECRET] * (not figure.owner))
    yield Offer(
        check,
        "Check",
        figure.id,
        fields=asked,
        odds=check_odds,
        term="checks",
        folded=bool(scene.state.fight),
    )
