"""Saves: 2d6, passed on 7 or more, with no modifier but Diehard."""

from collections.abc import Iterator
from functools import cache

from rulesets.events import Mod, bonus, mods
from rulesets.figures import Figure
from rulesets.microsr import health, rolls, tables
from rulesets.microsr.profile import profile
from rulesets.microsr.state import Effect, OpenRoll, Play
from rulesets.odds import Odds, tally
from rulesets.offers import Command, Offer

STAKES = {
    "save-death": "Save or die",
    "save-out": "Save or be out of action",
    "save-1": "Save or take 1 wound",
    "save-2": "Save or take 2 wounds",
    "save-3": "Save or take 3 wounds",
    "save-story": "Save (story only)",
}


def owed(scene: Play, figure: Figure, round: int | None = None) -> tuple[str, Effect] | None:
    """What a figure saves against, and the stake. With several conditions, the worst one."""
    state = scene.state.body(figure.id).health
    if state.dead or (round and state.fled) or not figure.here:
        return None
    if health.dying(scene, figure) and state.fell != round:
        return "death", Effect("kill", figure.id, curable=True)
    if not (state.poisoned or state.held_by):
        return None
    up = health.wounds_left(scene, figure) > 0
    if state.poisoned and scene.options.deadly_poison and (up or figure.character):
        return "poison", Effect("kill", figure.id, curable=True)
    if state.held_by and up:
        return "the coils", Effect("drop", figure.id)
    if state.poisoned and up:
        return "poison", Effect("drop", figure.id, curable=True)
    return None


def save_mods(scene: Play, figure: Figure) -> tuple[Mod, ...]:
    return mods(("Diehard", int("diehard" in profile(scene, figure).perks)))


def _roll(scene: Play, figure: Figure, against: str, stakes: tuple[Effect, ...]) -> None:
    title = f"save against {against}" if against else "save"
    made = rolls.make_roll(
        scene, figure, "save", title, save_mods(scene, figure), title=title, stakes=stakes
    )
    settle(scene, figure, made)


def settle(scene: Play, figure: Figure, made: OpenRoll) -> None:
    if made.roll.total >= tables.SAVE:
        made.undecided = False
        rolls.report(scene, made, f"{figure.name} passes a {made.title}", tone="good", term="saves")
        return
    made.undecided = True
    waits = rolls.can_reroll(scene, figure)
    note = "It can still be rerolled." if waits else ""
    text = f"{figure.name} fails a {made.title}"
    rolls.report(scene, made, text, tone="bad", term="saves", note=note)
    if not waits:
        rolls.close_roll(scene, figure)


def roll_owed_save(scene: Play, figure: Figure) -> None:
    fight, turn = scene.state.open_fight, scene.state.turn(figure.id)
    if turn:
        turn.owes_save = False
    if due := owed(scene, figure, fight.round if fight and turn else None):
        _roll(scene, figure, due[0], (due[1],))


def save(scene: Play, command: Command) -> None:
    figure, stake = scene.cast[command.actor], command.text("stake").removeprefix("save-")
    if not stake:
        roll_owed_save(scene, figure)
    elif stake.isdigit():
        _roll(scene, figure, "harm", (Effect("wound", figure.id, int(stake)),))
    elif stake == "death":
        _roll(scene, figure, "death", (Effect("kill", figure.id),))
    else:
        _roll(scene, figure, "", (Effect("drop", figure.id),) if stake == "out" else ())


def accept_save(scene: Play, command: Command) -> None:
    figure = scene.cast[command.actor]
    scene.say(f"{figure.name} accepts the failed save.", term="saves")
    rolls.close_roll(scene, figure)


@cache
def odds_at(modifier: int) -> Odds:
    return tally(
        2,
        lambda faces: "good" if sum(faces) + modifier >= tables.SAVE else "bad",
        {"good": "pass"},
    )


def save_odds(scene: Play, command: Command) -> Odds:
    return odds_at(bonus(save_mods(scene, scene.cast[command.actor])))


def called_offer(scene: Play, figure: Figure, stake: str) -> Offer | None:
    if rolls.undecided(scene, figure) or scene.state.body(figure.id).health.dead:
        return None
    return Offer(save, STAKES[stake], figure.id, fixed={"stake": stake}, odds=save_odds)


def prompts(scene: Play, figure: Figure) -> Iterator[Offer]:
    fight, turn = scene.state.fight, scene.state.turn(figure.id)
    made = rolls.open_roll(scene, figure)
    if made and made.undecided:
        yield Offer(accept_save, "Accept the failed save", figure.id, made.id, weight="lead")
    elif fight and turn and turn.owes_save and (due := owed(scene, figure, fight.round)):
        label = f"Save against {due[0]}"
        yield Offer(save, label, figure.id, fight.id, odds=save_odds, weight="lead", term="saves")


def gm_moves(scene: Play) -> Iterator[Offer]:
    """Dying and poison outlast a fight, and the GM then calls each save."""
    fight = scene.state.fight
    for figure in scene.present():
        outside = not fight or scene.state.body(figure.id).health.fled
        if outside and not rolls.undecided(scene, figure) and (due := owed(scene, figure)):
            label = f"{figure.name} saves against {due[0]}"
            last = rolls.open_roll(scene, figure)
            turn = last.id if last else ""
            yield Offer(call_save, label, "", turn, figure.id, fixed={"who": figure.id})


def call_save(scene: Play, command: Command) -> None:
    roll_owed_save(scene, scene.cast[command.text("who")])
