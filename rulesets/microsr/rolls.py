"""The life of an open roll: it is made, its effects can be taken back, and it closes."""

from copy import copy
from typing import Any

from rulesets.events import Mod, Roll, Tone
from rulesets.figures import Figure
from rulesets.microsr import health
from rulesets.microsr.profile import profile, rerolls_left
from rulesets.microsr.state import Effect, OpenRoll, Play


def make_roll(
    scene: Play, figure: Figure, kind: Any, why: str, modifiers: tuple[Mod, ...], **details: Any
) -> OpenRoll:
    close_roll(scene, figure)
    roll = scene.roll(figure, 2, why, modifiers)
    scene.state.body(figure.id).open_roll = made = OpenRoll(
        scene.dice.token(), kind, roll, **details
    )
    return made


def open_roll(scene: Play, figure: Figure) -> OpenRoll | None:
    return scene.state.body(figure.id).open_roll


def undecided(scene: Play, figure: Figure) -> bool:
    roll = open_roll(scene, figure)
    return bool(roll and roll.undecided)


def close_roll(scene: Play, figure: Figure) -> None:
    body = scene.state.body(figure.id)
    roll, body.open_roll = body.open_roll, None
    if not roll:
        return
    if body.helped:
        body.helped = {id: domain for id, domain in body.helped.items() if domain != roll.domain}
    if roll.undecided:
        health.inflict(scene, list(roll.stakes), roll.id)


def take_effect(scene: Play, roll: OpenRoll, effects: list[Effect]) -> None:
    if scene.state.open_fight:
        health.inflict(scene, effects, roll.id)
        return
    bodies = scene.state.bodies
    before = {id: copy(scene.state.body(id).health) for id in scene.cast}
    health.land(scene, effects)
    roll.changed = {
        id: (old, copy(bodies[id].health)) for id, old in before.items() if old != bodies[id].health
    }


def take_back(scene: Play, roll: OpenRoll) -> None:
    """Removes what this roll did, and leaves whatever else has happened since."""
    if fight := scene.state.fight:
        fight.landing.pop(roll.id, None)
    for id, (before, after) in roll.changed.items():
        if id not in scene.cast or (now := scene.state.body(id).health).dead:
            continue
        taken = now.taken + before.taken - after.taken
        for name in now.__struct_fields__:
            if getattr(before, name) != getattr(after, name):
                setattr(now, name, getattr(before, name))
        now.taken = max(0, min(profile(scene, scene.cast[id]).wounds, taken))
    roll.changed = {}


def helped(scene: Play, figure: Figure, roll: OpenRoll) -> bool:
    return roll.kind != "help" and roll.domain in scene.state.body(figure.id).helped.values()


def can_reroll(scene: Play, figure: Figure) -> bool:
    roll = open_roll(scene, figure)
    if not roll or roll.rerolled or scene.state.body(figure.id).health.dead:
        return False
    if roll.kind == "save" and not (roll.undecided and scene.options.save_rerolls):
        return False
    return rerolls_left(scene, figure) > 0 or helped(scene, figure, roll)


def may_want_reroll(scene: Play, figure: Figure) -> bool:
    roll = open_roll(scene, figure)
    return roll is not None and not roll.went_well and can_reroll(scene, figure)


def report(
    scene: Play,
    roll: OpenRoll,
    text: str,
    *others: Roll,
    tone: Tone = "",
    term: str,
    note: str = "",
    aside: str = "",
) -> None:
    roll.went_well = tone == "good"
    scene.say(
        f"On the reroll, {text}." if roll.rerolled else f"{text}.",
        roll.roll,
        *others,
        note=f"{roll.note} {note}".strip(),
        aside=aside,
        tone=tone,
        term=term,
        secret=roll.secret,
    )
