from collections.abc import Iterator

from rulesets import hitpoints
from rulesets.board import Board, Card, Fact, Mood, Notice, Track, side_lanes
from rulesets.events import Line, bonus
from rulesets.figures import Figure
from rulesets.tactical import exchanges, faces, profile, rounds
from rulesets.tactical.characters import ROLES
from rulesets.tactical.state import Exchange, Play
from rulesets.wording import counted, listed, signed

_DECISIONS = {
    "roll": "waits for friends to join",
    "reroll": "may reroll",
    "victim": "chooses whom to hit",
    "dodge": "may dodge",
}


def _mood(scene: Play, figure: Figure) -> Mood:
    body = scene.state.body(figure.id)
    if not profile.hp_left(scene, figure):
        return "dead" if body.fate == "dead" else "down"
    if body.fled:
        return "away"
    return "" if not scene.state.fight else "waiting" if rounds.due(scene, figure) else "acted"


def _card(scene: Play, figure: Figure, gm: bool) -> Card:
    numbers, body, fight = profile.profile(figure), scene.state.body(figure.id), scene.state.fight
    left = profile.hp_left(scene, figure)
    states = {
        body.fate: bool(body.fate),
        "unaware": fight and figure.id in fight.unaware,
        "pinned": left and fight and rounds.pinned(scene, figure),
        "disarmed": body.disarmed,
        "fled": body.fled,
    }
    best = numbers.scores["Charisma" if "caster" in numbers.traits else "Strength"]
    facts = f"Armor {numbers.armor} · {best.name} {signed(best.value)}"
    if figure.build and figure.build.role != "none":
        facts = f"{figure.build.role.capitalize()} · {facts}"
    if profile.reroll_uses(scene, figure):
        facts += f" · {counted(profile.rerolls_left(scene, figure), 'reroll')}"
    tags = tuple(name for name in states if states[name])
    return hitpoints.card(figure, gm, Track(numbers.hp, left), facts, tags, _mood(scene, figure))


def _notice(scene: Play, exchange: Exchange, gm: bool) -> Notice:
    waiting = exchanges.pending(scene, exchange)
    note = ""
    if waiting:
        # What a foe may do would give away its traits.
        who = scene.cast[waiting.part.id]
        note = f"{who.name} {_DECISIONS[waiting.choice]}." if gm or who.known else "The GM decides."
    rolls = tuple(roll if gm else roll.for_players() for roll in faces.rolls(exchange))
    line = Line(exchanges.title(scene, exchange), rolls, note, term=exchanges.term(exchange))
    return Notice(exchange.id, line, tuple(part.id for part in exchange.parts))


def view(scene: Play, gm: bool) -> Board:
    lanes = side_lanes(scene.cast.values(), lambda figure: _card(scene, figure, gm))
    notices = tuple(_notice(scene, exchange, gm) for exchange in scene.state.exchanges)
    if not scene.state.fight:
        return Board("", "", lanes, notices)
    due = [figure.name for figure in scene.cast.values() if rounds.due(scene, figure)]
    status = f"Still to act: {listed(due, 5)}." if due else "Waiting for the GM."
    return Board(f"Round {scene.state.fight.round}", status, lanes, notices, fighting=True)


def describe(scene: Play, figure: Figure) -> Iterator[Fact]:
    numbers, build = profile.profile(figure), figure.build
    yield from (Fact(mod.name, signed(mod.value), True) for mod in numbers.scores.values())
    yield Fact("HP", f"{profile.hp_left(scene, figure)} of {numbers.hp}")
    yield Fact("Level", str(profile.level(scene, figure)))
    yield Fact("Armor", str(numbers.armor) + ", and a shield" * ("shield" in numbers.traits))
    yield Fact("Dodge", f"d6 {signed(bonus(numbers.dodge))}, for {faces.PASS} or more")
    if build:
        yield Fact("Calling", f"{build.role.capitalize()}: {ROLES[build.role]}")
        yield Fact(
            "Weapons", listed([build.weapon or "bare hands", *filter(None, [build.missile])])
        )
    if profile.reroll_uses(scene, figure):
        yield Fact("Rerolls left", str(profile.rerolls_left(scene, figure)))
