"""A figure's numbers, whether they come from a sheet or from a foe's three stats."""

from functools import lru_cache

from rulesets.figures import Figure
from rulesets.microsr import tables
from rulesets.microsr.characters import Build, Weapon
from rulesets.microsr.state import Play
from rulesets.records import Frozen


class Profile(Frozen):
    scores: dict[str, tuple[str, int]]
    """The name and value of the modifier, for each domain."""
    ac: int
    wounds: int
    movement: int
    weapons: tuple[Weapon, ...]
    perks: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def _of_character(build: Build) -> Profile:
    ac, movement = tables.ARMOR[build.armor]
    return Profile(
        {d: (d.title(), score) for d, score in zip(tables.DOMAINS, build.scores, strict=True)},
        ac + build.shield,
        tables.WOUNDS + ("tough" in build.perks),
        movement,
        build.weapons or (Weapon("bare hands", "melee"),),
        build.perks,
    )


@lru_cache(maxsize=4096)
def _of_foe(power: int, ac: int, wounds: int, traits: tuple[str, ...]) -> Profile:
    weapons = [Weapon("", "ranged" if "ranged" in traits else "melee", "heavy weapon" in traits)]
    if "constricts" in traits:
        weapons.append(Weapon("coils", "coils"))
    if "fire" in traits:
        weapons.append(Weapon("fire", "fire"))
    movement = 0 if "agile" in traits else tables.foe_movement(ac)
    scores = dict.fromkeys(tables.DOMAINS, ("Power", power))
    return Profile(scores, ac, wounds, movement, tuple(weapons))


def profile(scene: Play, figure: Figure) -> Profile:
    if figure.build is None:
        numbers = figure.numbers
        return _of_foe(numbers["power"], numbers["ac"], numbers["wounds"], figure.traits)
    fight = scene.state.fight
    return _of_character(fight.builds.get(figure.id, figure.build) if fight else figure.build)


def rerolls_left(scene: Play, figure: Figure) -> int:
    body = scene.state.body(figure.id)
    return max(0, body.level - body.rerolls_spent) if figure.character else 0


def spells_a_day(scene: Play, figure: Figure) -> int:
    """Ruling: a foe casts as many as its Power, and at least one."""
    if figure.character:
        return scene.state.body(figure.id).level
    return max(1, figure.numbers["power"])


def spells_left(scene: Play, figure: Figure) -> int:
    return max(0, spells_a_day(scene, figure) - scene.state.body(figure.id).spells_spent)


def known_words(scene: Play, figure: Figure) -> tuple[str, ...]:
    first = figure.build.words if figure.character else ()
    return tuple(dict.fromkeys((*first, *scene.state.body(figure.id).learned)))
