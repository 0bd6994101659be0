"""As many in a session as the character's level. The second result stands."""

from collections.abc import Iterator

from rulesets.figures import Figure
from rulesets.microsr import attacks, checks, initiative, magic, rolls, saves
from rulesets.microsr.profile import rerolls_left
from rulesets.microsr.state import Play
from rulesets.offers import Command, Offer
from rulesets.wording import numeral

SETTLE = {
    "check": checks.settle_check,
    "help": checks.settle_help,
    "opposed": checks.settle_opposed,
    "aid": checks.settle_effort,
    "escape": checks.settle_effort,
    "spell": magic.settle,
    "attack": attacks.settle,
    "save": saves.settle,
    "initiative": initiative.settle,
}


def reroll(scene: Play, command: Command) -> None:
    figure = scene.cast[command.actor]
    made = rolls.open_roll(scene, figure)
    assert made
    if not rolls.helped(scene, figure, made):
        scene.state.body(figure.id).rerolls_spent += 1
    rolls.take_back(scene, made)
    made.roll = scene.roll(figure, 2, "reroll", made.roll.mods)
    made.rerolled, made.split = True, False
    SETTLE[made.kind](scene, figure, made)


def prompts(scene: Play, figure: Figure) -> Iterator[Offer]:
    made = rolls.open_roll(scene, figure)
    if made and rolls.can_reroll(scene, figure):
        free = rolls.helped(scene, figure, made)
        cost = "free, thanks to help" if free else f"{rerolls_left(scene, figure)} left"
        yield Offer(
            reroll,
            f"Reroll the {numeral(made.roll.total)} ({cost})",
            figure.id,
            made.id,
            weight="lead" if made.undecided else "quiet" if made.went_well else "plain",
        )
