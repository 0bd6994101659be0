from collections.abc import Iterator

from msgspec.structs import replace

from rulesets import hitpoints
from rulesets.board import Board, Card, Fact, Mood, side_lanes
from rulesets.figures import Figure
from rulesets.ultralite import attacks, fights, health, overrule
from rulesets.ultralite.characters import SPELLS
from rulesets.ultralite.state import Play
from rulesets.wording import capital, counted, listed


def _mood(scene: Play, figure: Figure) -> Mood:
    fight = scene.state.fight
    if not health.hp(scene, figure):
        return "dead" if scene.state.body(figure.id).dead else "down"
    if not health.standing(scene, figure):
        return "away"
    if fight and fights.can_act(scene, figure):
        return "waiting"
    return "acted" if fight and figure.id in fight.acted else ""


def _card(scene: Play, figure: Figure, gm: bool) -> Card:
    body = scene.state.body(figure.id)
    tags = [name for name, holds in overrule.conditions(scene, figure).items() if holds]
    tags += [f"shape: {body.shape}"] * bool(body.shape)
    facts = (
        f"Armor {health.armor(scene, figure)}",
        overrule.classes(scene, figure),
        f"{body.temporary} temporary HP" * bool(body.temporary),
        counted(health.tricks_left(scene, figure), "trick")
        * bool(health.level(scene, figure, "thief")),
    )
    track = health.track(scene, figure)
    return hitpoints.card(
        figure, gm, track, " · ".join(filter(None, facts)), tuple(tags), _mood(scene, figure)
    )


def view(scene: Play, gm: bool) -> Board:
    fight, lanes = scene.state.fight, side_lanes(scene.cast.values(), lambda f: _card(scene, f, gm))
    if not fight:
        return Board("", "", lanes)
    due = [figure.name for figure in scene.cast.values() if fights.can_act(scene, figure)]
    status = f"Waiting for {listed(due, 5) or 'the GM'}."
    if quick := [
        f.name for f in scene.cast.values() if f.known and attacks.may_strike_first(scene, f)
    ]:
        status += f" {listed(quick)} may try to strike first."
    lanes = tuple(replace(lane, open=lane.id == fight.side) for lane in lanes)
    return Board(f"Round {fight.round}", status, lanes, fighting=True)


def describe(scene: Play, figure: Figure) -> Iterator[Fact]:
    yield Fact("HP", str(health.hp(scene, figure)), True)
    yield Fact("Armor", str(health.armor(scene, figure)), True)
    if classes := overrule.classes(scene, figure):
        yield Fact("Class", capital(classes))
    if figure.build:
        yield Fact("Backgrounds", capital("; ".join(figure.build.backgrounds)))
        yield Fact("Weapon", figure.build.weapon or "whatever comes to hand")
    if health.level(scene, figure, "thief"):
        yield Fact("Tricks left", str(health.tricks_left(scene, figure)))
    yield from (Fact(spell, SPELLS[spell]) for spell in health.spells(scene, figure))
