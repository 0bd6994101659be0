"""Casting: 1 + level in 6, the drain, and the magic taking control."""

from collections.abc import Iterator
from typing import Any

from rulesets import fields
from rulesets.events import Mod, bonus
from rulesets.fields import Choice, Field
from rulesets.figures import Figure
from rulesets.odds import Odds
from rulesets.offers import Command, Offer
from rulesets.ultralite import attacks, checks, fights, health, spells
from rulesets.ultralite.characters import SPELLS, Spell
from rulesets.ultralite.state import Play

DRAIN, FAILED_DRAIN = 1, 3


def _chance(scene: Play, command: Command) -> tuple[Mod, ...]:
    return checks.chance_of(scene, scene.cast[command.actor], 1, "mage", command.number("modifier"))


def cast(scene: Play, command: Command) -> None:
    """Ruling: a spell that succeeds takes effect, even if its drain then drops the caster."""
    mage, spell = scene.cast[command.actor], command.text("spell")
    if command.text("effect"):
        scene.say(f"{mage.name} begins a spell.", note=f"“{command.text('effect')}”")
    worked = checks.attempt(scene, mage, f"to cast {spell}", _chance(scene, command), "mage")
    if worked:
        spells.EFFECTS[spell](scene, mage, command)
    drain = DRAIN if worked else FAILED_DRAIN
    scene.say(f"The spell drains {drain} HP from {mage.name}.", term="mage")
    health.lose(scene, mage, drain)
    scene.state.body(mage.id).drained = not health.hp(scene, mage)
    fights.spend(scene, mage)


def cast_odds(scene: Play, command: Command) -> Odds:
    return checks.odds_in_six(bonus(_chance(scene, command)))


def _choices(scene: Play, mage: Figure, spell: Spell) -> Iterator[Field]:
    def pick(name: str, label: str, choices: dict[str, str]) -> Field:
        return fields.pick(name, label, fields.labelled(choices))

    others = fields.named(attacks.anyone(scene, mage))
    if spell == "Bless":
        living = [f for f in scene.present() if not scene.state.body(f.id).dead]
        living.sort(key=lambda f: (f.side != mage.side, f.known and health.hp(scene, f)))
        yield pick("blessing", "Blessing", spells.BLESSINGS)
        yield fields.pick("target", "On", fields.named(living))
    elif spell == "Summon":
        yield pick("form", "You call", spells.SUMMONED)
        yield pick("task", "It", spells.TASKS if others else {"act": spells.TASKS["act"]})
        if others:
            yield fields.pick("target", "Target, if it strikes", others)
        yield pick("boon", "And", spells.BOONS)
    elif spell == "Tame":
        yield fields.pick("target", "Target", others)
        yield pick("taming", "It ends up", {each: each.capitalize() for each in spells.TAMINGS})
    else:
        yield pick("shape", "Shape", spells.SHAPES)
        yield pick("gift", "With", spells.GIFTS)


def moves(scene: Play, figure: Figure) -> Iterator[Offer]:
    for spell in health.spells(scene, figure) if fights.can_act(scene, figure) else ():
        if spell != "Tame" or attacks.anyone(scene, figure):
            effect = fields.text("effect", "Describe it", tucked=True)
            yield Offer(
                cast,
                f"Cast {spell}",
                figure.id,
                fights.token(scene),
                spell,
                (*_choices(scene, figure, spell), effect, fields.MODIFIER),
                {"spell": spell},
                hint=f"It drains {DRAIN} HP, or {FAILED_DRAIN} if it fails.",
                odds=cast_odds,
                folded=True,
                term=spell.lower(),
            )


def learn(scene: Play, command: Command) -> None:
    figure = scene.cast[command.actor]
    spell: Any = command.text("spell")
    scene.state.body(figure.id).spells = (*health.spells(scene, figure), spell)
    scene.say(f"{figure.name} learns {spell}.", tone="good", term="mage")


def prompts(scene: Play, figure: Figure) -> Iterator[Offer]:
    known = health.spells(scene, figure)
    if figure.character and len(known) < health.level(scene, figure, "mage"):
        new = fields.buttons(
            "spell", tuple(Choice(s, s, SPELLS[s]) for s in SPELLS if s not in known)
        )
        yield Offer(
            learn,
            "Learn a spell",
            figure.id,
            str(len(known)),
            fields=(new,),
            weight="lead",
            term="mage",
        )


def dismiss(scene: Play, command: Command) -> None:
    spells.banish(scene, scene.cast[command.actor])


def end_shape(scene: Play, command: Command) -> None:
    body = scene.state.body(command.actor)
    body.shape, body.temporary = "", 0
    scene.say(f"{scene.cast[command.actor].name} changes back.", term="morph")


def extras(scene: Play, figure: Figure) -> Iterator[Offer]:
    body = scene.state.body(figure.id)
    if body.summoned in scene.cast:
        yield Offer(dismiss, f"Banish {scene.cast[body.summoned].name}", figure.id, body.summoned)
    if body.shape:
        yield Offer(end_shape, "Change back", figure.id)


def rule_on_control(scene: Play, command: Command) -> None:
    mage = scene.cast[command.text("mage")]
    body = scene.state.body(mage.id)
    body.drained, body.controlled = False, command.text("taken") == "yes"
    text = "The magic takes control of" if body.controlled else "The magic lets go of"
    scene.say(f"{text} {mage.name}.", tone="bad" if body.controlled else "", term="mage")


def gm_moves(scene: Play) -> Iterator[Offer]:
    answers = (
        fields.buttons("taken", fields.labelled({"yes": "It takes control", "no": "It lets go"})),
    )
    for mage in scene.present():
        if scene.state.body(mage.id).drained:
            label = f"{mage.name} is drained. Does the magic take control?"
            yield Offer(
                rule_on_control,
                label,
                tag=mage.id,
                fields=answers,
                fixed={"mage": mage.id},
                weight="lead",
            )
