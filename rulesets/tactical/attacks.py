"""Starting an exchange, or joining one as a gang."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from msgspec.structs import replace

from rulesets import board, fields, volleys
from rulesets.fields import Choice, Field
from rulesets.figures import Figure
from rulesets.odds import Odds
from rulesets.offers import Command, Offer
from rulesets.refusal import Refusal
from rulesets.scene import group_name, groups
from rulesets.tactical import exchanges, faces, rounds
from rulesets.tactical.profile import armed, hp_left, profile, standing
from rulesets.tactical.state import Exchange, Kind, Play

WAYS: dict[Kind, str] = {
    "melee": "Attack",
    "shot": "Shoot",
    "magic": "Work magic",
    "spell": "Offensive spell",
    "hurl": "Hurl something",
    "duel": "Duel of shots",
    "ambush": "Ambush",
}
_NEEDS = {"shot": "shoots", "duel": "shoots", "magic": "caster", "spell": "caster"}


def ways(figure: Figure) -> list[Kind]:
    traits = profile(figure).traits
    return [kind for kind in WAYS if kind not in _NEEDS or _NEEDS[kind] in traits]


def open_to(scene: Play, target: Figure, kind: Kind) -> bool:
    """Each is in one open exchange at a time, but a lone fighter can be ganged up on."""
    if kind == "duel" and "shoots" not in profile(target).traits:
        return False
    exchange = scene.state.exchange_of(target.id)
    return not exchange or (
        kind == exchange.kind == "melee" and len(exchange.sides(target.id)[0]) == 1
    )


def _draft(
    scene: Play, attackers: list[Figure], target: Figure, kind: Kind, extra: int
) -> Exchange:
    fight = scene.state.fight
    if fight and target.id in fight.unaware:
        kind = "ambush" if kind == "melee" else "shot" if kind == "duel" else kind
    parts = [exchanges.take_part(scene, attacker, kind, extra) for attacker in attackers]
    return Exchange("", "", kind, parts, [exchanges.take_part(scene, target, kind)])


def engage(
    scene: Play,
    attackers: list[Figure],
    target: Figure,
    kind: Kind,
    extra: int = 0,
    wait: bool = False,
    effect: str = "",
) -> None:
    new, old = _draft(scene, attackers, target, kind, extra), scene.state.exchange_of(target.id)
    if fight := scene.state.fight:
        fight.acted += [attacker.id for attacker in attackers]
        if target.id in fight.unaware:
            fight.unaware.remove(target.id)
    if old:
        old.sides(target.id)[1].extend(new.attackers)
        joins = "joins" if len(attackers) == 1 else "join"
        lead = f"{exchanges.names(scene, new.attackers)} {joins} in against {target.name}"
        if wait and old.gathering:
            exchanges.advance(scene, old, lead, [])
        else:
            exchanges.throw(scene, old, lead)
        return
    new.id, new.effect = scene.dice.token(), effect
    scene.state.exchanges.append(new)
    if wait and new.kind == "melee":
        new.gathering = True
        lead = f"{attackers[0].name} waits for friends to attack {target.name}"
        exchanges.advance(scene, new, lead, [])
    else:
        exchanges.throw(scene, new)


def _chosen(scene: Play, command: Command) -> tuple[list[Figure], Figure, Any, int]:
    target = scene.cast[command.text("target")]
    return [scene.cast[command.actor]], target, command.text("kind"), command.number("modifier")


def attack(scene: Play, command: Command) -> None:
    attackers, target, kind, extra = _chosen(scene, command)
    if not open_to(scene, target, kind):
        busy = scene.state.exchange_of(target.id)
        raise Refusal(f"{target.name} {'is in another exchange' if busy else 'cannot shoot back'}.")
    effect = f"“{command.text('effect')}”" if command.text("effect") else ""
    engage(scene, attackers, target, kind, extra, command.flag("wait"), effect)


def attack_odds(scene: Play, command: Command) -> Odds:
    attackers, target, kind, extra = _chosen(scene, command)
    if (attackers[0].owner and not target.known) or scene.state.exchange_of(target.id):
        return ()
    draft = _draft(scene, attackers, target, kind, extra)
    if faces.barehanded(draft) or command.flag("wait"):
        return ()
    defence = draft.defenders[0].mod.value if len(faces.rollers(draft)) == 2 else None
    return faces.exchange_odds(draft.kind, draft.attackers[0].mod.value, defence)


def enemies(scene: Play, figure: Figure, kind: Kind) -> list[Figure]:
    others = (other for other in scene.cast.values() if other.side != figure.side)
    return [other for other in others if standing(scene, other) and open_to(scene, other, kind)]


def group_attack(scene: Play, command: Command) -> None:
    """Those who share a target in melee go in as a gang. With no one free, a turn is kept."""
    members = volleys.attackers(scene, command)
    kind: Any = command.text("kind")
    targets = volleys.victims(scene, command, enemies(scene, members[0], kind))
    if not targets:
        raise Refusal("Nobody is free to be attacked that way. Settle the open exchanges first.")
    gangs: dict[str, list[Figure]] = {}
    for member, target in zip(members, cycle(targets)):
        gangs.setdefault(target.id, []).append(member)
    fight = scene.state.fight
    assert fight
    for id, gang in gangs.items():
        target = scene.cast[id]
        while gang and standing(scene, target) and open_to(scene, target, kind):
            size = len(gang) if kind == "melee" and id not in fight.unaware else 1
            engage(scene, gang[:size], target, kind)
            gang = gang[size:]


def _offer(scene: Play, figure: Figure, label: str, *asked: Field, **details: Any) -> Offer:
    turn, asked = rounds.token(scene, figure), (*asked, fields.MODIFIER)
    return Offer(attack, label, figure.id, turn, fields=asked, odds=attack_odds, **details)


def moves(scene: Play, figure: Figure) -> Iterator[Offer]:
    if not (scene.state.fight and rounds.can_act(scene, figure)):
        return
    usual = ("melee", "shot", "magic", "spell", *["hurl"] * (not armed(scene, figure)))
    for kind in ways(figure):
        if kind in usual and (foes := enemies(scene, figure, kind)):
            marks = tuple(board.target(f, hp_left(scene, f), profile(f).hp) for f in foes)
            asked = [fields.buttons("target", marks)]
            if kind == "melee":
                asked.append(fields.tick("wait", "Wait for friends to gang up", tucked=True))
            elif kind in ("magic", "spell"):
                asked.append(fields.text("effect", "What the spell does", tucked=True))
            first = kind == ("magic" if "caster" in profile(figure).traits else "melee")
            term = {"shot": "ranged", "hurl": "ranged", "spell": "magic"}.get(kind, kind)
            details = {"tag": kind, "fixed": {"kind": kind}, "term": term, "folded": not first}
            yield _offer(
                scene, figure, WAYS[kind], *asked, weight="lead" if first else "plain", **details
            )


def extras(scene: Play, figure: Figure) -> Iterator[Offer]:
    others = [f for f in scene.cast.values() if f is not figure and standing(scene, f)]
    if others and rounds.can_act(scene, figure):
        others.sort(key=lambda other: other.side == figure.side)
        # In a fight the GM says who is unaware, and a plain attack on them is an ambush.
        barred = "ambush" if scene.state.fight and figure.owner else ""
        kinds = tuple(Choice(kind, WAYS[kind]) for kind in ways(figure) if kind != barred)
        asked = (
            fields.pick("kind", "How", kinds),
            fields.pick("target", "Target", fields.named(others)),
        )
        yield _offer(scene, figure, "Attack anyone, in any way", *asked, tag="anyone")


def gm_moves(scene: Play) -> Iterator[Offer]:
    if not scene.state.fight:
        return
    for key, members in groups(f for f in scene.cast.values() if rounds.can_act(scene, f)).items():
        shared = [k for k in ways(members[0]) if all(k in ways(each) for each in members)]
        if possible := [kind for kind in shared if enemies(scene, members[0], kind)]:
            usual = next(kind for kind in ("magic", "shot", *possible) if kind in possible)
            kinds = tuple(Choice(kind, WAYS[kind]) for kind in possible)
            turn = f"{rounds.token(scene, *members)}-{len(members)}"
            victims, how = (
                enemies(scene, members[0], usual),
                fields.pick("kind", "How", kinds, usual, True),
            )
            offer = volleys.offer(group_attack, turn, key, members, victims, how)
            yield replace(offer, label=f"{group_name(members)}: {WAYS[usual].lower()}")
