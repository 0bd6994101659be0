"""What some creatures do besides attacking: flying, and letting go."""

from collections.abc import Iterator

from rulesets.figures import Figure
from rulesets.microsr import health
from rulesets.microsr.state import Play
from rulesets.offers import Command, Offer


def fly(scene: Play, command: Command) -> None:
    body = scene.state.body(command.actor)
    body.flying = not body.flying
    scene.say(f"{scene.cast[command.actor].name} {'takes to the air' if body.flying else 'lands'}.")


def let_go(scene: Play, command: Command) -> None:
    for body in scene.state.bodies.values():
        body.health.held_by = tuple(id for id in body.health.held_by if id != command.actor)
    scene.say(f"{scene.cast[command.actor].name} lets go.")


def extras(scene: Play, figure: Figure) -> Iterator[Offer]:
    flying = scene.state.body(figure.id).flying
    if flying or ("flies" in figure.traits and health.standing(scene, figure)):
        yield Offer(fly, "Land" if flying else "Take to the air", figure.id, str(flying))
    if any(figure.id in body.health.held_by for body in scene.state.bodies.values()):
        yield Offer(let_go, "Let go", figure.id)
