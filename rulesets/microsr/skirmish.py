"""A whole fight with plain tactics, through the rules beneath the commands."""

from collections.abc import Iterator

from rulesets.events import bonus
from rulesets.figures import Figure
from rulesets.microsr import attacks, fights, health, rolls, saves
from rulesets.microsr.profile import profile
from rulesets.microsr.state import Fight, Play
from rulesets.scene import matchups

TACTICS = (
    "Everyone attacks the first enemy not already dropped, with their first weapon."
    " No rerolls, spells, first aid, morale or flight."
)


def _play_tier(scene: Play, fight: Fight, sides: dict[str, list[Figure]]) -> None:
    landed = fight.landing.setdefault("", [])
    net = health.net_wounds(health.landing_effects(fight))
    for id, turn in fight.turns.items():
        figure = scene.cast[id]
        if turn.owes_save:
            saves.roll_owed_save(scene, figure)
            rolls.close_roll(scene, figure)
        for _ in range(min(turn.attacks, turn.actions)):
            for target in sides["foes" if figure.side == "party" else "party"]:
                if health.wounds_left(scene, target) > net.get(target.id, 0):
                    blow = attacks.aim(scene, figure, target, profile(scene, figure).weapons[0])
                    for effect in attacks.effects(blow, scene.dice.throw(2).faces):
                        landed.append(effect)
                        net[effect.target] = net.get(effect.target, 0) + effect.amount
                    break


def skirmish(scene: Play, most_rounds: int) -> int:
    fights.begin(scene)
    fight = scene.state.fight
    assert fight
    for id in [id for id in scene.cast if id not in fight.places]:
        del scene.cast[id]
        scene.state.bodies.pop(id, None)
    first = fight.round
    sides: dict[str, list[Figure]] = {"party": [], "foes": []}
    for figure in scene.cast.values():
        if health.standing(scene, figure):
            sides[figure.side].append(figure)
        elif not figure.here:
            fight.turns.pop(figure.id, None)
    while fight.round - first < most_rounds:
        _play_tier(scene, fight, sides)
        hurt = any(fight.landing.values())
        fights.land_tier(scene, fight)
        if hurt:
            for side, members in sides.items():
                sides[side] = [member for member in members if health.standing(scene, member)]
        if not (sides["party"] and sides["foes"]):
            return fight.round - first + 1
        fights.open_next_tier(scene, fight)
    return most_rounds


def warnings(scene: Play) -> Iterator[str]:
    for attacker, target in matchups(f for f in scene.present() if health.standing(scene, f)):
        blow = attacks.aim(scene, attacker, target, profile(scene, attacker).weapons[0])
        if not attacks.odds_at(bonus(blow.mods), blow.ac, blow.criticals)[0].ways:
            yield f"{attacker.sort} cannot hit {target.sort} at all."
        elif not blow.wounds:
            yield f"{attacker.sort} cannot wound {target.sort} with a ranged weapon."
