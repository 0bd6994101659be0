"""No roll to hit: every weapon deals a d6, less armor. A fighter adds one of three things."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle

from rulesets import board, fields, volleys
from rulesets.events import Mod, Roll, bonus, mods
from rulesets.fields import Field
from rulesets.figures import Figure
from rulesets.hitpoints import harm_words
from rulesets.odds import Odds, tally
from rulesets.offers import Command, Offer
from rulesets.refusal import Refusal
from rulesets.scene import groups
from rulesets.ultralite import checks, fights, health
from rulesets.ultralite.state import Play
from rulesets.wording import listed


def knack(scene: Play, figure: Figure) -> int:
    """The fighter's level, unless this round's choice went on striking first."""
    fight = scene.state.fight
    return 0 if fight and figure.id in fight.tried_first else health.level(scene, figure, "fighter")


def damage_mods(scene: Play, figure: Figure, fighter: int, extra: int = 0) -> tuple[Mod, ...]:
    blessed = "+1 damage" in scene.state.body(figure.id).blessings
    return mods(("fighter", fighter), ("blessed", int(blessed)), ("GM’s call", extra))


def damage(total: int, armor: int) -> int:
    return max(0, total - armor)


def deal(scene: Play, lead: str, roll: Roll, targets: list[Figure], term: str = "fights") -> None:
    amounts = [damage(roll.total, health.armor(scene, target)) for target in targets]
    results, asides = zip(*map(harm_words, targets, amounts), strict=True)
    scene.say(
        f"{lead}: {listed(results)}.",
        roll,
        aside=" ".join(asides).strip(),
        tone="" if not any(amounts) else "bad" if targets[0].side == "party" else "good",
        term=term,
    )
    for target, amount in zip(targets, amounts, strict=True):
        health.lose(scene, target, amount)


def strike(
    scene: Play, figure: Figure, targets: list[Figure], fighter: int, extra: int = 0
) -> None:
    roll = scene.roll(figure, 1, "damage", damage_mods(scene, figure, fighter, extra))
    deal(scene, f"{figure.name} strikes", roll, targets)


def attack(scene: Play, command: Command) -> None:
    figure, target = scene.cast[command.actor], scene.cast[command.text("target")]
    strike(scene, figure, [target], knack(scene, figure), command.number("modifier"))
    fights.spend(scene, figure)


def sweep(scene: Play, command: Command) -> None:
    figure = scene.cast[command.actor]
    targets = [scene.cast[id] for id in dict.fromkeys(command.many("targets"))]
    if not 1 <= len(targets) <= 1 + knack(scene, figure):
        raise Refusal(f"Tick {1 + knack(scene, figure)} targets at most.")
    strike(scene, figure, targets, 0)
    fights.spend(scene, figure)


def strike_first(scene: Play, command: Command) -> None:
    figure, fight = scene.cast[command.actor], scene.state.fight
    assert fight
    chance = (Mod("fighter", knack(scene, figure)),)
    fight.tried_first.append(figure.id)
    if checks.attempt(scene, figure, "to strike first", chance, term="fighter"):
        strike(scene, figure, [scene.cast[command.text("target")]], 0)
        fights.spend(scene, figure)


def hold_back(scene: Play, command: Command) -> None:
    assert scene.state.fight
    scene.state.fight.waiting.append(command.actor)
    scene.say(f"{scene.cast[command.actor].name} lets the enemy come.", term="fighter")


def first_odds(scene: Play, command: Command) -> Odds:
    return checks.odds_in_six(knack(scene, scene.cast[command.actor]))


@cache
def _odds_at(modifier: int, armor: int, left: int) -> Odds:
    return tally(
        1,
        lambda faces: (
            "good"
            if (dealt := damage(faces[0] + modifier, armor)) >= left
            else "mixed"
            if dealt
            else "bad"
        ),
        {"bad": "no harm", "mixed": "hurt", "good": "drop"},
    )


def attack_odds(scene: Play, command: Command) -> Odds:
    figure, target = scene.cast[command.actor], scene.cast[command.text("target")]
    if figure.owner and not target.known:
        return ()
    modifiers = damage_mods(scene, figure, knack(scene, figure), command.number("modifier"))
    left = health.hp(scene, target) + scene.state.body(target.id).temporary
    return _odds_at(bonus(modifiers), health.armor(scene, target), left)


def enemies(scene: Play, figure: Figure) -> list[Figure]:
    return [f for f in scene.cast.values() if f.side != figure.side and health.standing(scene, f)]


def anyone(scene: Play, figure: Figure) -> list[Figure]:
    """Everyone else with HP left, enemies first."""
    found = (f for f in scene.present() if f is not figure and health.hp(scene, f))
    return sorted(found, key=lambda other: other.side == figure.side)


def group_attack(scene: Play, command: Command) -> None:
    members = volleys.attackers(scene, command)
    chosen = volleys.victims(scene, command, enemies(scene, members[0]))
    victims, acted = cycle(chosen), []
    for member in members:
        if any(health.standing(scene, target) for target in chosen):
            target = next(victim for victim in victims if health.standing(scene, victim))
            strike(scene, member, [target], knack(scene, member))
            acted.append(member)
    fights.spend(scene, *acted)


def may_strike_first(scene: Play, figure: Figure) -> bool:
    """Ruling: declared before anyone on the enemy's side has acted this round."""
    fight = scene.state.fight
    if not fight or fight.side != fight.first or figure.side == fight.first:
        return False
    begun = figure.id in fight.waiting or any(
        scene.cast[id].side == fight.first for id in fight.acted if id in scene.cast
    )
    return not begun and knack(scene, figure) > 0 and health.standing(scene, figure)


def _targets(scene: Play, foes: list[Figure]) -> Field:
    tracks = ((foe, health.track(scene, foe)) for foe in foes)
    return fields.buttons("target", tuple(board.target(f, t.left, t.full) for f, t in tracks))


def prompts(scene: Play, figure: Figure) -> Iterator[Offer]:
    if may_strike_first(scene, figure) and (foes := enemies(scene, figure)):
        yield Offer(
            strike_first,
            "Try to strike first",
            figure.id,
            fights.token(scene),
            fields=(_targets(scene, foes),),
            hint="Instead of this round’s extra damage or targets.",
            odds=first_odds,
            weight="lead",
            term="fighter",
        )
        yield Offer(hold_back, "Wait for my turn", figure.id, fights.token(scene))


def moves(scene: Play, figure: Figure) -> Iterator[Offer]:
    if not (
        scene.state.fight and fights.can_act(scene, figure) and (foes := enemies(scene, figure))
    ):
        return
    level, turn = knack(scene, figure), fights.token(scene)
    label = f"Attack (+{level} damage)" if level else "Attack"
    asked = (_targets(scene, foes), fields.MODIFIER)
    yield Offer(
        attack, label, figure.id, turn, fields=asked, odds=attack_odds, weight="lead", term="fights"
    )
    if level and len(foes) > 1:
        ticked = tuple(foe.id for foe in foes[: 1 + level])
        targets = fields.many("targets", "Targets", fields.named(foes), ticked, required=True)
        label = f"Strike up to {1 + level} at once"
        yield Offer(
            sweep,
            label,
            figure.id,
            turn,
            fields=(targets,),
            hint="Instead of the extra damage.",
            folded=True,
            term="fighter",
        )


def extras(scene: Play, figure: Figure) -> Iterator[Offer]:
    if fights.can_act(scene, figure) and (others := anyone(scene, figure)):
        asked = (fields.pick("target", "Target", fields.named(others)), fields.MODIFIER)
        yield Offer(
            attack,
            "Attack anyone",
            figure.id,
            fights.token(scene),
            "anyone",
            asked,
            odds=attack_odds,
        )


def gm_moves(scene: Play) -> Iterator[Offer]:
    if not scene.state.fight:
        return
    for key, members in groups(f for f in scene.cast.values() if fights.can_act(scene, f)).items():
        if victims := enemies(scene, members[0]):
            turn = f"{fights.token(scene)}-{len(members)}"
            quick = [victim.name for victim in victims if may_strike_first(scene, victim)]
            hint = f"{listed(quick)} may still try to strike first." * bool(quick)
            yield volleys.offer(group_attack, turn, key, members, victims, hint=hint)
