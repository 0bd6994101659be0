"""The moment after the dice are seen: each choice, with its consequences."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulesets import fields
from rulesets.events import Mod, bonus
from rulesets.figures import Figure
from rulesets.odds import Odds
from rulesets.offers import Command, Offer
from rulesets.tactical import exchanges, faces
from rulesets.tactical.profile import rerolls_left
from rulesets.tactical.state import AT_RANGE, Exchange, Part, Play


def _open(scene: Play, command: Command) -> tuple[Exchange, Part, Figure]:
    exchange = scene.state.exchange_of(command.actor)
    assert exchange
    return exchange, exchange.part(command.actor), scene.cast[command.actor]


def _adds(scene: Play, exchange: Exchange) -> bool:
    """Ruling: at range the die is always replaced."""
    return scene.options.reroll_die == "adds" and exchange.kind not in AT_RANGE


def strike_now(scene: Play, command: Command) -> None:
    exchanges.throw(scene, _open(scene, command)[0])


def reroll(scene: Play, command: Command) -> None:
    exchange, part, figure = _open(scene, command)
    assert part.roll
    scene.state.body(figure.id).rerolls_spent += 1
    kept = (Mod("first die", part.roll.faces[0]),) if _adds(scene, exchange) else ()
    part.roll, part.rerolled = scene.roll(figure, 1, "reroll", (*kept, part.mod)), True
    shown = [roll if roll is part.roll else roll.again() for roll in faces.rolls(exchange)]
    exchanges.advance(scene, exchange, f"{figure.name} rerolls", shown)


def keep(scene: Play, command: Command) -> None:
    exchange, part, figure = _open(scene, command)
    part.kept = True
    exchanges.advance(scene, exchange, f"{figure.name} keeps the die", [])


def choose_victim(scene: Play, command: Command) -> None:
    exchange, _, figure = _open(scene, command)
    exchange.victim = command.text("victim")
    exchanges.advance(
        scene, exchange, f"{figure.name} turns on {scene.cast[exchange.victim].name}", []
    )


def dodge(scene: Play, command: Command) -> None:
    exchanges.dodge(scene, *_open(scene, command)[:2])


def take_blow(scene: Play, command: Command) -> None:
    exchange, _, figure = _open(scene, command)
    exchanges.settle(scene, exchange, f"{figure.name} stands firm", [])


def dodge_odds(scene: Play, command: Command) -> Odds:
    return faces.pass_odds(bonus(_open(scene, command)[1].dodge))


def _as_it_stands(scene: Play, exchange: Exchange, part: Part) -> str:
    own, other = exchange.sides(part.id)
    name, results = scene.cast[part.id].name, []
    for side, blow in faces.struck(exchange):
        if side is own:
            who = f"{name} takes" if len(own) == 1 else f"{name} may take"
            results.append(f"{who} {faces.damage(exchange.kind, part, blow)}")
        elif len(other) == 1 and (scene.cast[other[0].id].known or not scene.cast[part.id].owner):
            results.append(f"{name} deals {faces.damage(exchange.kind, other[0], blow)}")
        else:
            results.append(f"{name} hits")
    nothing = "a miss" if exchange.kind in AT_RANGE else "a tie"
    return f"As it stands: {' and '.join(results) or nothing}."


def prompts(scene: Play, figure: Figure) -> Iterator[Offer]:
    exchange = scene.state.exchange_of(figure.id)
    waiting = exchange and exchanges.pending(scene, exchange)
    if not exchange or not waiting or waiting.part.id != figure.id:
        return
    part = waiting.part
    offer = Offer(strike_now, "Strike now", figure.id, exchange.step, weight="lead")
    if waiting.choice == "roll":
        yield replace(offer, hint="Or wait for friends to attack the same target.")
    elif waiting.choice == "reroll":
        assert part.roll
        face, left = part.roll.faces[0], rerolls_left(scene, figure)
        label = f"Add a die to the {face}" if _adds(scene, exchange) else f"Reroll the {face}"
        hint = _as_it_stands(scene, exchange, part)
        yield replace(offer, run=reroll, label=f"{label} ({left} left)", hint=hint, term="rerolls")
        yield replace(offer, run=keep, label="Keep it")
    elif waiting.choice == "victim":
        gang = fields.named(scene.cast[other.id] for other in exchange.sides(part.id)[1])
        asked = (fields.buttons("victim", gang),)
        yield replace(offer, run=choose_victim, label="Whom do you hit?", fields=asked)
    else:
        shown = faces.damage("melee", part, faces.struck(exchange)[0][1])
        label = f"Dodge ({exchanges.failed_dodge(scene, exchange, part)} if you fail)"
        yield replace(offer, run=take_blow, label=f"Take {shown}")
        yield replace(offer, run=dodge, label=label, odds=dodge_odds, term="dodging")


def toggle_prompts(scene: Play, command: Command) -> None:
    body, name = scene.state.body(command.actor), scene.cast[command.actor].name
    body.unprompted = not body.unprompted
    scene.say(f"{name} will {'not ' * body.unprompted}be asked about rerolls and dodges.")
    exchange = scene.state.exchange_of(command.actor)
    if exchange and not exchanges.pending(scene, exchange):
        exchanges.hurry(scene, exchange)


def extras(scene: Play, figure: Figure) -> Iterator[Offer]:
    off = scene.state.body(figure.id).unprompted
    label = "Ask me about rerolls and dodges" if off else "Never ask me: take the dice as they fall"
    yield Offer(toggle_prompts, label, figure.id, str(off), weight="quiet")
