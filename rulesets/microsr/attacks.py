"""Attacks: 2d6 and modifiers, strictly above the AC."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle

from msgspec.structs import replace

from rulesets import board, fields, volleys
from rulesets.events import Mod, Tone, bonus, mods
from rulesets.fields import Choice, Field
from rulesets.figures import Figure
from rulesets.microsr import health, rolls, turns
from rulesets.microsr.characters import Weapon
from rulesets.microsr.profile import profile
from rulesets.microsr.state import Blow, Effect, OpenRoll, Play
from rulesets.odds import Odds, tally
from rulesets.offers import Command, Offer
from rulesets.scene import groups
from rulesets.wording import counted

SNAKE_EYES, CROWNS = (1, 1), (6, 6)


def aim(scene: Play, attacker: Figure, target: Figure, weapon: Weapon, extra: int = 0) -> Blow:
    numbers, options, turn = profile(scene, attacker), scene.options, scene.state.turn(attacker.id)
    heavy = weapon.heavy and options.heavy_weapons
    ranged = weapon.kind == "ranged"
    blade = weapon.kind == "blade" or (weapon.kind == "melee" and options.any_melee)
    modifiers = (
        Mod(*numbers.scores["combat"]),
        *mods(
            ("health", health.health_modifier(scene, attacker)),
            ("Blade master", int(blade and "blade master" in numbers.perks)),
            ("Projectile master", int(ranged and "projectile master" in numbers.perks)),
            ("heavy", -heavy),
            ("horde", int(turn.horde if turn else turns.in_horde(scene, attacker))),
            ("GM’s call", extra),
        ),
    )
    wounds = 2 if heavy or weapon.kind == "fire" else 1
    blow = Blow(
        attacker.id, target.id, modifiers, profile(scene, target).ac, wounds, options.criticals
    )
    if weapon.kind == "coils":
        return replace(blow, wounds=0, rider="hold")
    if ranged and "immune to ranged" in target.traits:
        return replace(blow, wounds=0)
    if "venomous" in attacker.traits and weapon.kind != "fire":
        return replace(blow, rider="poison")
    return blow


def hits(faces: tuple[int, ...], modifier: int, ac: int, criticals: bool) -> bool:
    if criticals and faces in (SNAKE_EYES, CROWNS):
        return faces == CROWNS
    return sum(faces) + modifier > ac


def effects(blow: Blow, faces: tuple[int, ...], split: bool = False) -> list[Effect]:
    if blow.criticals and faces == SNAKE_EYES:
        return [Effect("wound", blow.attacker, 1)]
    if not hits(faces, bonus(blow.mods), blow.ac, blow.criticals):
        return []
    double = blow.criticals and faces == CROWNS and not split
    done = [Effect("wound", blow.target, blow.wounds * (1 + double))] if blow.wounds else []
    if blow.rider:
        done.append(Effect(blow.rider, blow.target, source=blow.attacker))
    return done


def settle(scene: Play, figure: Figure, made: OpenRoll) -> None:
    blow, faces = made.blow, made.roll.faces
    assert blow
    target, done = scene.cast[blow.target], effects(blow, faces)
    tone: Tone = "good" if target.side == "foes" else "bad"
    if blow.criticals and faces == SNAKE_EYES:
        result, tone = f"snake eyes, and {target.name} hits back for 1 wound", "mixed"
    elif not hits(faces, bonus(blow.mods), blow.ac, blow.criticals):
        result, tone = "a miss", ""
    else:
        result = "crowns" if blow.criticals and faces == CROWNS else "a hit"
        if blow.rider == "hold":
            result += " that holds"
        elif done:
            result += f" for {counted(done[0].amount, 'wound')}" + " and venom" * bool(blow.rider)
        else:
            result += " that does no harm"
    against = f"Against AC {blow.ac}."
    rolls.report(
        scene,
        made,
        f"{figure.name} attacks {target.name}{made.title}: {result}",
        tone=tone,
        term="attacks",
        note=against if target.known and figure.known else "",
        aside="" if target.known and figure.known else against,
    )
    rolls.take_effect(scene, made, done)


def _strike(scene: Play, attacker: Figure, target: Figure, weapon: Weapon, extra: int = 0) -> None:
    blow, turn = aim(scene, attacker, target, weapon, extra), scene.state.turn(attacker.id)
    turns.spend(scene, attacker, attack=True)
    if turn and weapon.kind == "fire":
        turn.breathed = True
    title = f" with {weapon.name}" if weapon.name else ""
    made = rolls.make_roll(
        scene, attacker, "attack", "attack", blow.mods, title=title, blow=blow, weapon=weapon
    )
    settle(scene, attacker, made)


def _chosen(scene: Play, command: Command) -> tuple[Figure, Figure, Weapon, int]:
    attacker = scene.cast[command.actor]
    weapon = profile(scene, attacker).weapons[command.number("weapon")]
    return attacker, scene.cast[command.text("target")], weapon, command.number("modifier")


def attack(scene: Play, command: Command) -> None:
    scene.state.body(command.actor).weapon = command.text("weapon")
    _strike(scene, *_chosen(scene, command))


@cache
def odds_at(modifier: int, ac: int, criticals: bool) -> Odds:
    return tally(
        2, lambda faces: "good" if hits(faces, modifier, ac, criticals) else "bad", {"good": "hit"}
    )


def blow_odds(scene: Play, blow: Blow) -> Odds:
    """None for a player who does not know the target's AC."""
    if scene.cast[blow.attacker].owner and not scene.cast[blow.target].known:
        return ()
    return odds_at(bonus(blow.mods), blow.ac, blow.criticals)


def attack_odds(scene: Play, command: Command) -> Odds:
    attacker, target, weapon, extra = _chosen(scene, command)
    if attacker.owner and not target.known:
        return ()
    return blow_odds(scene, aim(scene, attacker, target, weapon, extra))


def group_attack(scene: Play, command: Command) -> None:
    attackers = volleys.attackers(scene, command)
    victims = cycle(volleys.victims(scene, command, enemies(scene, attackers[0])))
    for attacker in attackers:
        while turns.can_attack(scene, attacker):
            usable = dict(_weapons(scene, attacker).values())
            weapon = usable.get(command.text("kind")) or next(iter(usable.values()))
            _strike(scene, attacker, next(victims), weapon)
            # Another roll would close the choice that crowns give.
            if any(prompts(scene, attacker)):
                break


def split_crowns(scene: Play, command: Command) -> None:
    figure, second = scene.cast[command.actor], scene.cast[command.text("target")]
    made = rolls.open_roll(scene, figure)
    assert made
    assert made.blow
    other = replace(made.blow, target=second.id)
    if made.weapon:
        other = aim(scene, figure, second, made.weapon)
    made.split = True
    first = scene.cast[made.blow.target]
    scene.say(
        f"{figure.name} splits the crowns between {first.name} and {second.name}.", term="attacks"
    )
    rolls.take_back(scene, made)
    both = effects(made.blow, CROWNS, split=True) + effects(other, CROWNS, split=True)
    rolls.take_effect(scene, made, both)


def targets(scene: Play, figure: Figure) -> list[Figure]:
    """Anyone else who is still here and alive, enemies first."""
    found = []
    for other in scene.present():
        state = scene.state.body(other.id).health
        gone = state.dead or state.fled or not (other.character or health.standing(scene, other))
        if other is not figure and not gone:
            found.append(other)
    return sorted(found, key=lambda other: other.side == figure.side)


def enemies(scene: Play, figure: Figure) -> list[Figure]:
    fight = scene.state.fight
    return [
        other
        for other in scene.cast.values()
        if other.side != figure.side
        and (not fight or other.id in fight.places)
        and health.standing(scene, other)
    ]


def _weapons(scene: Play, figure: Figure) -> dict[str, tuple[str, Weapon]]:
    turn = scene.state.turn(figure.id)
    return {
        str(index): (weapon.kind, weapon)
        for index, weapon in enumerate(profile(scene, figure).weapons)
        if not (turn and turn.breathed and weapon.kind == "fire")
    }


def _attack_offer(scene: Play, figure: Figure, label: str, target: Field) -> Offer:
    weapons = tuple(
        Choice(index, (weapon.name or "usual attack") + " (heavy)" * weapon.heavy)
        for index, (_, weapon) in _weapons(scene, figure).items()
    )
    quick, last = target.kind == "buttons", scene.state.body(figure.id).weapon
    drawn = last if any(choice.value == last for choice in weapons) else ""
    return Offer(
        attack,
        label,
        figure.id,
        turns.token(scene, figure),
        "" if quick else "anyone",
        (target, fields.pick("weapon", "Weapon", weapons, drawn, quick), fields.MODIFIER),
        odds=attack_odds,
        weight="lead" if quick else "plain",
        term="attacks",
    )


def prompts(scene: Play, figure: Figure) -> Iterator[Offer]:
    made = rolls.open_roll(scene, figure)
    if made and made.blow and made.blow.criticals and made.roll.faces == CROWNS and not made.split:
        others = [f for f in enemies(scene, figure) if f.id != made.blow.target]
        if others:
            yield Offer(
                split_crowns,
                "Crowns: hit a second target instead",
                figure.id,
                made.id,
                fields=(fields.buttons("target", fields.named(others)),),
                hint="Or leave it, for double wounds on the first.",
            )


def _marks(scene: Play, foes: list[Figure]) -> tuple[Choice, ...]:
    """Says who has wounds enough landing already, so that nobody wastes a blow unawares."""
    assert scene.state.fight
    landing = health.net_wounds(health.landing_effects(scene.state.fight))

    def mark(foe: Figure) -> Choice:
        left = health.wounds_left(scene, foe)
        if landing.get(foe.id, 0) >= left:
            return Choice(foe.id, foe.name, "falling")
        return board.target(foe, left, profile(scene, foe).wounds)

    return tuple(map(mark, foes))


def moves(scene: Play, figure: Figure) -> Iterator[Offer]:
    if scene.state.fight and turns.can_attack(scene, figure) and (foes := enemies(scene, figure)):
        yield _attack_offer(scene, figure, "Attack", fields.buttons("target", _marks(scene, foes)))


def extras(scene: Play, figure: Figure) -> Iterator[Offer]:
    if turns.can_attack(scene, figure) and (anyone := targets(scene, figure)):
        target = fields.pick("target", "Target", fields.named(anyone))
        yield _attack_offer(scene, figure, "Attack anyone", target)


def gm_moves(scene: Play) -> Iterator[Offer]:
    fight = scene.state.fight
    if not fight:
        return
    ready = (scene.cast[id] for id in fight.turns)
    for key, members in groups(f for f in ready if f.here and turns.can_attack(scene, f)).items():
        if not (victims := enemies(scene, members[0])):
            continue
        kinds = tuple(
            Choice(kind, weapon.name or "usual attack")
            for kind, weapon in _weapons(scene, members[0]).values()
        )
        asked = [fields.pick("kind", "With", kinds, tucked=True)] * (len(kinds) > 1)
        yield volleys.offer(group_attack, fight.id, key, members, victims, *asked)
