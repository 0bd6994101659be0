"""Ruling: a check is a d6 and a modifier, passed on 4 or more."""

from collections.abc import Iterator

from rulesets import fields
from rulesets.events import Mod, bonus, mods
from rulesets.fields import Choice
from rulesets.figures import Figure
from rulesets.odds import Odds
from rulesets.offers import Command, Offer
from rulesets.tactical import faces
from rulesets.tactical.characters import ABILITIES
from rulesets.tactical.profile import profile
from rulesets.tactical.state import Play
from rulesets.wording import signed

ASKABLE = tuple(Choice(name.lower(), name) for name in ABILITIES)


def _mods(scene: Play, command: Command) -> tuple[Mod, ...]:
    ability = profile(scene.cast[command.actor]).scores[command.text("ability").title()]
    return (ability, *mods(("GM’s call", command.number("modifier"))))


def check(scene: Play, command: Command) -> None:
    figure, ability = scene.cast[command.actor], command.text("ability").title()
    roll = scene.roll(figure, 1, ability, _mods(scene, command))
    passed = roll.total >= faces.PASS
    text = f"{figure.name} checks {ability}: {'success' if passed else 'failure'}."
    scene.say(
        text, roll, tone="good" if passed else "bad", term="checks", secret=command.flag("secret")
    )


def check_odds(scene: Play, command: Command) -> Odds:
    return faces.pass_odds(bonus(_mods(scene, command)))


def requested(scene: Play, figure: Figure, ability: str, modifier: int) -> Offer | None:
    if scene.state.body(figure.id).fate == "dead":
        return None
    return Offer(
        check, "", figure.id, fixed={"ability": ability, "modifier": modifier}, odds=check_odds
    )


def moves(scene: Play, figure: Figure) -> Iterator[Offer]:
    state = scene.state
    if state.body(figure.id).fate != "dead" and not state.exchange_of(figure.id):
        scores = profile(figure).scores.values()
        abilities = tuple(Choice(m.name.lower(), f"{m.name} {signed(m.value)}") for m in scores)
        asked = (
            fields.buttons("ability", abilities),
            fields.MODIFIER,
            *[fields.SECRET] * (not figure.owner),
        )
        yield Offer(
            check,
            "Check",
            figure.id,
            fields=asked,
            odds=check_odds,
            term="checks",
            folded=bool(state.fight),
        )
