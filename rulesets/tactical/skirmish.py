"""A whole fight with plain tactics, through the same exchanges as the table's."""

from collections.abc import Iterator

from rulesets.figures import Figure
from rulesets.scene import matchups
from rulesets.tactical import attacks, faces, rounds
from rulesets.tactical.profile import profile, standing
from rulesets.tactical.state import Play

TACTICS = (
    "The party and then the foes each fight one melee a round, with the first enemy standing."
    " No gangs, rerolls, chosen dodges, shots, magic or flight."
)


def skirmish(scene: Play, most_rounds: int) -> int:
    rounds.begin(scene)
    rounds.settle_all(scene)
    sides: dict[str, list[Figure]] = {"party": [], "foes": []}
    for figure in scene.cast.values():
        scene.state.body(figure.id).unprompted = True
        if standing(scene, figure):
            sides[figure.side].append(figure)
    for round in range(1, most_rounds + 1):
        for figure in sides["party"] + sides["foes"]:
            own, other = sides[figure.side], sides["foes" if figure.side == "party" else "party"]
            if other and rounds.due(scene, figure):
                attacks.engage(scene, [figure], other[0], "melee")
                for side, member in ((own, figure), (other, other[0])):
                    if not standing(scene, member):
                        side.remove(member)
        if not (sides["party"] and sides["foes"]):
            return round
        rounds.next_round(scene)
    return most_rounds


def warnings(scene: Play) -> Iterator[str]:
    for attacker, target in matchups(f for f in scene.cast.values() if standing(scene, f)):
        ours, theirs = (profile(each).scores["Strength"].value for each in (attacker, target))
        if (faces.blows("melee", 6 + ours, 1 + theirs)[0] or 0) <= profile(target).armor:
            yield f"{attacker.sort} cannot hurt {target.sort} in melee at all."
    for figure in scene.cast.values():
        if standing(scene, figure) and "caster" in profile(figure).traits:
            yield f"{figure.sort} works magic, which this forecast leaves out."
