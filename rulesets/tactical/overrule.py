"""The GM's hand, and rests."""

from collections.abc import Iterator

from rulesets import fields, hitpoints
from rulesets.figures import Figure
from rulesets.offers import Command, Offer
from rulesets.tactical import profile, rounds
from rulesets.tactical.state import Play
from rulesets.wording import counted, listed

_FATES = {"down": "Just down", "overcome": "Overcome", "dead": "Dead"}


def set_hp(scene: Play, command: Command) -> None:
    figure, body = scene.cast[command.actor], scene.state.body(command.actor)
    full = profile.profile(figure).hp
    left = hitpoints.rule_by_hand(scene, command, profile.hp_left(scene, figure), full)
    body.taken, body.fate = full - left, "" if left else body.fate
    rounds.reconcile(scene)


def set_fate(scene: Play, command: Command) -> None:
    figure, fate = scene.cast[command.actor], command.text("fate")
    body = scene.state.body(figure.id)
    body.taken, body.fate = profile.profile(figure).hp, "" if fate == "down" else fate
    scene.say(
        f"{figure.name} is {fate}.", tone="death" if fate == "dead" else "", term="combatants"
    )
    rounds.reconcile(scene)


def set_conditions(scene: Play, command: Command) -> None:
    figure, chosen, fight = scene.cast[command.actor], command.many("conditions"), scene.state.fight
    body = scene.state.body(figure.id)
    body.disarmed, body.fled = "disarmed" in chosen, "fled" in chosen and bool(fight)
    if fight:
        for name, ids in (("unaware", fight.unaware), ("done this round", fight.acted)):
            ids[:] = [id for id in ids if id != figure.id] + [figure.id] * (name in chosen)
    scene.say(f"The GM rules that {figure.name} is {listed(chosen) or 'free of conditions'}.")
    rounds.reconcile(scene)


def set_resources(scene: Play, command: Command) -> None:
    figure, body = scene.cast[command.actor], scene.state.body(command.actor)
    changed = command.number("rerolls") != profile.rerolls_left(scene, figure)
    body.level = command.number("level") or body.level
    if changed:
        body.rerolls_spent = profile.reroll_uses(scene, figure) - command.number("rerolls")
    rerolls = counted(profile.rerolls_left(scene, figure), "reroll")
    text = f"The GM gives {figure.name} level {profile.level(scene, figure)} and {rerolls}."
    scene.say(text, secret=not figure.known)
    rounds.reconcile(scene)


def overrules(scene: Play, figure: Figure) -> Iterator[Offer]:
    id, body, fight = figure.id, scene.state.body(figure.id), scene.state.fight
    yield from hitpoints.by_hand(
        set_hp, figure, profile.hp_left(scene, figure), profile.profile(figure).hp
    )
    fates = (fields.buttons("fate", fields.labelled(_FATES)),)
    yield Offer(set_fate, "Say what 0 HP means", id, fields=fates, folded=True)
    now = {"disarmed": body.disarmed}
    if fight:
        now |= {
            "unaware": id in fight.unaware,
            "fled": body.fled,
            "done this round": id in fight.acted,
        }
    conditions = fields.labelled({name: name.capitalize() for name in now})
    ticks = fields.many("conditions", "Conditions", conditions, tuple(n for n in now if now[n]))
    yield Offer(set_conditions, "Set conditions", id, fields=(ticks,))
    asked = [fields.number("level", "Level", body.level, 1, 20)] * figure.character
    if profile.reroll_uses(scene, figure):
        asked.append(
            fields.number("rerolls", "Rerolls left", profile.rerolls_left(scene, figure), 0, 40)
        )
    if asked:
        yield Offer(set_resources, "Set level or rerolls", id, fields=tuple(asked))


def rest(scene: Play, command: Command) -> None:
    rounds.settle_all(scene)
    for figure in scene.cast.values():
        body = scene.state.body(figure.id)
        if figure.side == "party" and body.fate != "dead":
            body.taken, body.fate, body.rerolls_spent = 0, "", 0
    scene.say("The party rests: HP and rerolls return.", tone="good", term="combatants")


def gm_extras(scene: Play) -> Iterator[Offer]:
    if not scene.state.fight:
        yield Offer(rest, "Rest")
