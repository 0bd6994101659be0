"""The GM's hand: HP, conditions, levels, and rests."""

from collections.abc import Iterator

from rulesets import fields, hitpoints
from rulesets.events import mods
from rulesets.fields import Choice
from rulesets.figures import Figure
from rulesets.hitpoints import MOST
from rulesets.offers import Command, Offer
from rulesets.refusal import Refusal
from rulesets.ultralite import fights, health
from rulesets.ultralite.characters import CLASSES, MAX_LEVEL, SPELLS
from rulesets.ultralite.spells import TAMINGS
from rulesets.ultralite.state import Play
from rulesets.wording import counted, listed

_BLESSINGS = ("+1 armor", "+1 damage", "hidden")


def conditions(scene: Play, figure: Figure) -> dict[str, bool]:
    body = scene.state.body(figure.id)
    return {
        **{name: name == body.tamed for name in TAMINGS},
        **{name: name in body.blessings for name in _BLESSINGS},
        "controlled by the magic": body.controlled,
        "fled": body.fled,
        "dead": body.dead,
    }


def set_hp(scene: Play, command: Command) -> None:
    figure = scene.cast[command.actor]
    health.set_hp(
        scene, figure, hitpoints.rule_by_hand(scene, command, health.hp(scene, figure), MOST)
    )
    fights.reconcile(scene)


def set_conditions(scene: Play, command: Command) -> None:
    figure, chosen = scene.cast[command.actor], command.many("conditions")
    body, dies = scene.state.body(figure.id), "dead" in chosen
    text = f"The GM rules that {figure.name} is {listed(chosen, 9) or 'free of conditions'}."
    scene.say(text, tone="death" if dies and not body.dead else "")
    if dies:
        health.set_hp(scene, figure, 0)
    body.tamed = next((name for name in TAMINGS if name in chosen), "")
    body.blessings = tuple(name for name in _BLESSINGS if name in chosen)
    body.controlled, body.fled, body.dead = (
        "controlled by the magic" in chosen,
        "fled" in chosen,
        dies,
    )
    fights.reconcile(scene)


def set_levels(scene: Play, command: Command) -> None:
    """Ruling: a fighter's new level is a hit point at once."""
    figure, body = scene.cast[command.actor], scene.state.body(command.actor)
    sturdier, left = (
        command.number("fighter") - health.level(scene, figure, "fighter"),
        health.hp(scene, figure),
    )
    for name, first in zip(CLASSES, figure.build.levels, strict=True):
        body.gained[name] = command.number(name) - first
    if left:
        health.set_hp(scene, figure, max(1, left + sturdier))
    scene.say(
        f"{figure.name} is now {classes(scene, figure) or 'without a class'}.",
        tone="good",
        term="characters",
    )


def classes(scene: Play, figure: Figure) -> str:
    return listed(
        [f"{name} {level}" for name in CLASSES if (level := health.level(scene, figure, name))]
    )


def set_tricks(scene: Play, command: Command) -> None:
    figure, left = scene.cast[command.actor], command.number("tricks")
    scene.state.body(figure.id).tricks_spent = health.level(scene, figure, "thief") - left
    scene.say(f"The GM gives {figure.name} {counted(left, 'trick')}.", secret=not figure.known)


def set_spells(scene: Play, command: Command) -> None:
    figure, chosen = scene.cast[command.actor], command.many("spells")
    known = tuple(spell for spell in SPELLS if spell in chosen)
    if len(known) > (most := health.level(scene, figure, "mage")):
        raise Refusal(
            f"A mage knows a spell for each level. Tick {counted(most, 'spell')} at most."
        )
    scene.state.body(figure.id).spells = known
    scene.say(f"The GM rules that {figure.name} knows {listed(known) or 'no spell'}.")


def overrules(scene: Play, figure: Figure) -> Iterator[Offer]:
    yield from hitpoints.by_hand(set_hp, figure, health.hp(scene, figure), MOST)
    now = conditions(scene, figure)
    choices = fields.labelled({name: name.capitalize() for name in now})
    ticks = fields.many(
        "conditions", "Conditions", choices, tuple(name for name in now if now[name])
    )
    yield Offer(set_conditions, "Set conditions", figure.id, fields=(ticks,))
    if figure.character:
        levels = (
            fields.number(n, n.title(), health.level(scene, figure, n), 0, MAX_LEVEL)
            for n in CLASSES
        )
        yield Offer(set_levels, "Grant levels", figure.id, fields=tuple(levels), term="characters")
    if figure.character and health.level(scene, figure, "mage"):
        spells = tuple(Choice(spell, spell) for spell in SPELLS)
        known = fields.many("spells", "Spells", spells, health.spells(scene, figure))
        yield Offer(set_spells, "Set spells", figure.id, fields=(known,))
    if health.level(scene, figure, "thief"):
        tricks = fields.number("tricks", "Tricks left", health.tricks_left(scene, figure), 0, 20)
        yield Offer(set_tricks, "Set tricks", figure.id, fields=(tricks,))


def rest(scene: Play, command: Command) -> None:
    """Ruling: roll again, and keep the higher of that and the HP that is left."""
    scene.say("The party rests: tricks return, and blessings and shapes end.", term="hit-points")
    for figure in scene.present():
        body = scene.state.body(figure.id)
        body.blessings, body.shape, body.temporary = (), "", 0
        if figure.side == "party" and not body.dead:
            roll = scene.roll(
                figure, 1, "HP", mods(("fighter", health.level(scene, figure, "fighter")))
            )
            health.set_hp(scene, figure, max(roll.total, health.hp(scene, figure)))
            body.tricks_spent, body.tamed, body.peak = 0, "", body.change
            scene.say(f"{figure.name} wakes with {health.hp(scene, figure)} HP.", roll)


def gm_extras(scene: Play) -> Iterator[Offer]:
    if not scene.state.fight:
        yield Offer(rest, "Rest")
