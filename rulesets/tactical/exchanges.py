"""The life of an exchange: it opens, stays open while someone has a choice, and settles."""

from typing import Literal, NamedTuple

from rulesets.events import Mod, Roll, Tone
from rulesets.figures import Figure
from rulesets.hitpoints import harm_words
from rulesets.tactical import faces
from rulesets.tactical.profile import armed, hp_left, may_dodge, may_reroll, profile
from rulesets.tactical.state import AT_RANGE, Exchange, Kind, Part, Play
from rulesets.wording import listed

ABILITY: dict[Kind, str] = {
    "melee": "Strength",
    "ambush": "Strength",
    "hurl": "Strength",
    "shot": "Dexterity",
    "duel": "Dexterity",
    "magic": "Charisma",
    "spell": "Charisma",
}
_VERBS: dict[Kind, tuple[str, str]] = {
    "melee": ("attacks", "melee"),
    "ambush": ("ambushes", "ambush"),
    "hurl": ("hurls something at", "ranged"),
    "shot": ("shoots at", "ranged"),
    "duel": ("trades shots with", "ranged"),
    "magic": ("works magic on", "magic"),
    "spell": ("casts a spell at", "magic"),
}


class Pending(NamedTuple):
    choice: Literal["roll", "reroll", "victim", "dodge"]
    part: Part


def take_part(scene: Play, figure: Figure, kind: Kind, extra: int = 0) -> Part:
    numbers, body = profile(figure), scene.state.body(figure.id)
    mod = numbers.scores[ABILITY[kind]]
    if extra:
        mod = Mod(f"{mod.name} and GM’s call", mod.value + extra)
    return Part(figure.id, mod, numbers.armor, numbers.dodge, armed(scene, figure), body.opening)


def names(scene: Play, side: list[Part]) -> str:
    return listed([scene.cast[part.id].name for part in side], 4)


def title(scene: Play, exchange: Exchange) -> str:
    verb = "gang up on" if len(exchange.attackers) > 1 else _VERBS[exchange.kind][0]
    return f"{names(scene, exchange.attackers)} {verb} {names(scene, exchange.defenders)}"


def term(exchange: Exchange) -> str:
    return _VERBS[exchange.kind][1]


def throw(scene: Play, exchange: Exchange, lead: str = "") -> None:
    """Rolls for whoever has not yet, and goes on as far as it can."""
    shown = [roll.again() for roll in faces.rolls(exchange)]
    exchange.gathering, exchange.victim = False, ""
    for part in faces.rollers(exchange):
        part.kept = False
        if not part.roll:
            part.roll = scene.roll(scene.cast[part.id], 1, exchange.kind, (part.mod,))
            shown.append(part.roll)
    advance(scene, exchange, lead or title(scene, exchange), shown)


def _could_gain(scene: Play, exchange: Exchange, part: Part) -> bool:
    if not part.roll or part.rerolled or part.kept:
        return False
    if exchange.kind in AT_RANGE:
        return part.roll.faces[-1] != faces.BEST_SHOT
    return part.roll.faces[-1] != 6 or scene.options.reroll_die == "adds"


def victim(exchange: Exchange, side: list[Part]) -> Part:
    return exchange.part(exchange.victim) if len(side) > 1 and exchange.victim else side[0]


def pending(scene: Play, exchange: Exchange) -> Pending | None:
    """Ruling: rerolls, starting with the side that is behind; whom to hit; the dodge."""
    if exchange.gathering:
        return Pending("roll", exchange.attackers[0])

    def asked(part: Part) -> bool:
        return not scene.state.body(part.id).unprompted

    kind, hits = exchange.kind, faces.struck(exchange)
    for part in (*(hits[0][0] if len(hits) == 1 else ()), *exchange.parts):
        if (
            asked(part)
            and _could_gain(scene, exchange, part)
            and may_reroll(scene, scene.cast[part.id], kind)
        ):
            return Pending("reroll", part)
    if kind != "melee" or not hits or faces.barehanded(exchange):
        return None
    side, blow = hits[0]
    winner = exchange.sides(side[0].id)[1][0]
    if len(side) > 1 and not exchange.victim and asked(winner):
        return Pending("victim", winner)
    loser = victim(exchange, side)
    if asked(loser) and faces.damage(kind, loser, blow) and may_dodge(scene, scene.cast[loser.id]):
        return Pending("dodge", loser)
    return None


def advance(scene: Play, exchange: Exchange, lead: str, shown: list[Roll]) -> None:
    """`lead` is the start of the sentence that tells what has just happened."""
    exchange.step = scene.dice.token()
    if pending(scene, exchange):
        scene.say(f"{lead}.", *shown, note=exchange.effect, term=term(exchange))
    elif bare := faces.barehanded(exchange):
        armed_side = names(scene, exchange.sides(bare.id)[1])
        note = f"Rolled for {armed_side}: bare hands can only dodge."
        scene.say(f"{lead}.", *shown, note=note, term="bare-hands")
        dodge(scene, exchange, bare)
    else:
        settle(scene, exchange, lead, shown)


def failed_dodge(scene: Play, exchange: Exchange, part: Part) -> int:
    if scene.options.failed_dodge == "shown":
        return faces.damage("melee", part, faces.struck(exchange)[0][1])
    return faces.damage("melee", part, faces.best("melee", exchange.sides(part.id)[1]) or 0)


def dodge(scene: Play, exchange: Exchange, part: Part) -> None:
    figure, fight = scene.cast[part.id], scene.state.fight
    roll = scene.roll(figure, 1, "dodge", part.dodge)
    bare = part is faces.barehanded(exchange)
    lead = f"{figure.name}, bare-handed," if bare else figure.name
    _close(scene, exchange)
    if roll.total < faces.PASS:
        harm = [(part, failed_dodge(scene, exchange, part))]
        _land(scene, exchange, harm, f"{lead} fails to dodge", [roll])
        return
    body = scene.state.body(part.id)
    body.pinned_by, body.opening = (), bare
    if fight and part.id in fight.acted:
        fight.acted.remove(part.id)
        fight.regained[part.id] = fight.regained.get(part.id, 0) + 1
    note = "Free to flee, or to act."
    scene.say(f"{lead} dodges, unharmed.", roll, note=note, tone="good", term="dodging")


def settle(scene: Play, exchange: Exchange, lead: str, shown: list[Roll]) -> None:
    hit = ((victim(exchange, side), blow) for side, blow in faces.struck(exchange))
    harm = [(part, faces.damage(exchange.kind, part, blow)) for part, blow in hit]
    _close(scene, exchange)
    _land(scene, exchange, harm, lead, shown)


def _close(scene: Play, exchange: Exchange) -> None:
    """Ruling: leaving melee takes a won or tied exchange, or a passed dodge."""
    scene.state.exchanges.remove(exchange)
    if exchange.kind in ("melee", "ambush"):
        for part in exchange.parts:
            body = scene.state.body(part.id)
            body.pinned_by, body.opening = (), False
        for side, _ in faces.struck(exchange):
            winners = tuple([part.id for part in exchange.sides(side[0].id)[1]])
            for part in side:
                scene.state.body(part.id).pinned_by = winners


def _land(
    scene: Play, exchange: Exchange, harm: list[tuple[Part, int]], lead: str, shown: list[Roll]
) -> None:
    results, asides, fallen = [], [], []
    tone: Tone = ""
    for part, amount in harm:
        figure = scene.cast[part.id]
        strain = exchange.kind == "magic" and part in exchange.attackers
        result, aside = harm_words(figure, amount, "strain" if strain else "damage")
        results.append(result)
        asides.append(aside)
        if amount:
            tone = "bad" if figure.side == "party" else tone or "good"
            left = hp_left(scene, figure)
            scene.state.body(part.id).taken += min(left, amount)
            if amount >= left:
                fallen.append((figure, exchange.kind == "magic" and not strain))
    outcome = " and ".join(results) or ("a miss" if exchange.kind in AT_RANGE else "a tie")
    told = " ".join(asides).strip()
    scene.say(
        f"{lead}: {outcome}.",
        *shown,
        note=exchange.effect,
        aside=told,
        tone=tone,
        term=term(exchange),
    )
    for figure, overcome in fallen:
        scene.state.body(figure.id).fate = "overcome" * overcome
        text = f"{figure.name} is {'overcome by the magic' if overcome else 'down'}."
        scene.say(text, tone="bad" if figure.side == "party" else "", term="combatants")


def hurry(scene: Play, exchange: Exchange) -> None:
    """Settles it as the dice lie, with every open choice declined."""
    if exchange.gathering:
        throw(scene, exchange)
    if exchange in scene.state.exchanges:
        if bare := faces.barehanded(exchange):
            dodge(scene, exchange, bare)
        else:
            settle(scene, exchange, title(scene, exchange), [])
