"""Sessions, rests and milestones."""

from collections.abc import Iterator

from rulesets import fields
from rulesets.fields import Choice
from rulesets.microsr import health, rolls, tables
from rulesets.microsr.state import Play
from rulesets.offers import Command, Offer
from rulesets.wording import counted, listed


def _close_rolls(scene: Play) -> None:
    for figure in scene.cast.values():
        if not rolls.undecided(scene, figure):
            rolls.close_roll(scene, figure)
        scene.state.body(figure.id).helped = {}


def on_session(scene: Play) -> None:
    if not scene.state.fight:
        _close_rolls(scene)
    for body in scene.state.bodies.values():
        body.rerolls_spent = 0
    scene.say("Everyone’s rerolls return.", term="rerolls")


def rest(scene: Play, command: Command) -> None:
    """Ruling: the GM picks how many wounds heal. A rest does not end poison."""
    _close_rolls(scene)
    healed = command.number("wounds")
    scene.say(f"A full rest: spells return, and {counted(healed, 'wound')} healed.", term="rest")
    for figure in scene.cast.values():
        body = scene.state.body(figure.id)
        if figure.side == "party" and figure.presence != "retired" and not body.health.dead:
            was_up = health.wounds_left(scene, figure) > 0
            body.spells_spent = 0
            body.health.taken = max(0, body.health.taken - healed)
            health.note_fall(scene, figure, was_up)


def milestone(scene: Play, command: Command) -> None:
    level = command.number("level")
    heroes = [scene.cast[id] for id in dict.fromkeys(command.many("who"))]
    higher = [hero.name for hero in heroes if scene.state.body(hero.id).level > level]
    for hero in heroes:
        body = scene.state.body(hero.id)
        body.level = max(body.level, level)
    names = listed([hero.name for hero in heroes])
    text = f"{names} {tables.MILESTONES[level]}: level {level}."
    note = f"Already higher: {listed(higher)}." * bool(higher)
    scene.say(text, note=note, tone="good", term="levels")


def gm_extras(scene: Play) -> Iterator[Offer]:
    if not scene.state.fight:
        wounds = fields.number("wounds", "Wounds healed", 1, 0, 6)
        yield Offer(rest, "Full rest", fields=(wounds,), term="rest")
    living = [f for f in scene.characters() if not scene.state.body(f.id).health.dead]
    if living:
        levels = tuple(
            Choice(str(level), f"Level {level}: {deed}")
            for level, deed in tables.MILESTONES.items()
        )
        who = fields.many("who", "Who", fields.named(living), tuple(f.id for f in living), True)
        asked = (fields.pick("level", "Milestone", levels), who)
        yield Offer(milestone, "Reach a milestone", fields=asked, term="levels")
