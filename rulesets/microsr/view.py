from collections.abc import Iterator

from rulesets.board import Board, Card, Fact, Lane, Mood, Track, health_word, side_lanes
from rulesets.figures import Figure
from rulesets.microsr import fights, health, profile, rolls, tables, traps, turns
from rulesets.microsr.state import Fight, Play
from rulesets.wording import counted, listed, signed


def _doomed(fight: Fight) -> Iterator[str]:
    return (e.target for e in health.landing_effects(fight) if e.kind in ("kill", "drop"))


def _tags(scene: Play, figure: Figure) -> Iterator[str]:
    body, fight = scene.state.body(figure.id), scene.state.fight
    if body.health.poisoned:
        yield "poisoned"
    if body.health.held_by:
        yield "held"
    if rolls.undecided(scene, figure) or (fight and figure.id in _doomed(fight)):
        yield "failed a save"
    if body.flying:
        yield "flying"
    if body.health.fled:
        yield "fled"
    if (
        fight
        and not fight.tier
        and (place := fight.places.get(figure.id))
        and place.first_round > 1
    ):
        yield "surprised"


def _mood(scene: Play, figure: Figure) -> Mood:
    state, turn = scene.state.body(figure.id).health, scene.state.turn(figure.id)
    if state.dead:
        return "dead"
    if turn:
        return "waiting" if turns.awaited(turn) else "acted"
    if state.fled:
        return "away"
    return "" if health.wounds_left(scene, figure) else "down"


def _facts(scene: Play, figure: Figure) -> str:
    facts = [f"AC {profile.profile(scene, figure).ac}"]
    if figure.character:
        facts.append(counted(profile.rerolls_left(scene, figure), "reroll"))
    else:
        facts.append(f"Power {signed(figure.numbers['power'])}")
    if profile.known_words(scene, figure):
        facts.append(counted(profile.spells_left(scene, figure), "spell"))
    return " · ".join(facts)


def _health(scene: Play, figure: Figure) -> str:
    state = scene.state.body(figure.id).health
    left = health.wounds_left(scene, figure)
    if state.dead:
        return "dead"
    if not left and figure.character:
        return "stable" if state.stable else "dying"
    word, modifier = health.degree(left, profile.profile(scene, figure).wounds)
    return f"{word} {signed(modifier)}" if modifier else word


def card(scene: Play, figure: Figure, gm: bool, landing: int) -> Card:
    left, full = health.wounds_left(scene, figure), profile.profile(scene, figure).wounds
    id, tags, mood = figure.id, tuple(_tags(scene, figure)), _mood(scene, figure)
    if gm or figure.known:
        track, facts = Track(full, left, landing), _facts(scene, figure)
        return Card(id, figure.name, figure.side, _health(scene, figure), track, facts, tags, mood)
    word = "falling" if left and landing >= left else health_word(left, full)
    if 0 < landing < left:
        tags += (f"{counted(landing, 'wound')} landing",)
    return Card(id, figure.name, figure.side, word, tags=tags, mood=mood)


def _status(scene: Play, fight: Fight) -> str:
    party, foes = fights.heads(scene, fight)
    parts = [] if party and foes else ["No foe stands." if party else "Nobody in the party stands."]
    due = [
        f.name for id, t in fight.turns.items() if turns.awaited(t) and (f := scene.cast[id]).here
    ]
    if due:
        parts.append(f"Waiting for {listed(due, 5)}.")
    else:
        parts.append("Waiting for the GM.")
    if able := [f.name for f in scene.characters() if rolls.may_want_reroll(scene, f)]:
        parts.append(f"{listed(able)} could still reroll.")
    return " ".join(parts)


def view(scene: Play, gm: bool) -> Board:
    fight, notices = scene.state.fight, tuple(traps.notices(scene, gm))
    if not fight:
        lanes = side_lanes(scene.cast.values(), lambda figure: card(scene, figure, gm, 0))
        return Board("", "", lanes, notices)
    landing = health.net_wounds(health.landing_effects(fight))
    cards: dict[int, list[Card]] = {tier: [] for tier in (*tables.TIERS, 0)}
    for figure in scene.cast.values():
        if figure.presence != "retired":
            place = fight.places.get(figure.id)
            shown = card(scene, figure, gm, landing.get(figure.id, 0))
            cards[place.tier if place else 0].append(shown)
    lanes = tuple(
        Lane(f"tier{n}", tables.TIERS.get(n, "Not in the fight"), tuple(each), 0 < n == fight.tier)
        for n, each in cards.items()
        if n or each
    )
    title = f"Round {fight.round}" if fight.tier else "Initiative"
    return Board(title, _status(scene, fight), lanes, notices, fighting=True)


def describe(scene: Play, figure: Figure) -> Iterator[Fact]:
    numbers, build = profile.profile(scene, figure), figure.build
    if build:
        yield from (Fact(name, signed(value), True) for name, value in numbers.scores.values())
        yield Fact("Level", str(scene.state.body(figure.id).level))
        worn = f"{build.armor} armor".replace("none", "no") + " and a shield" * build.shield
        yield Fact("AC", f"{numbers.ac} ({worn})")
        kinds = (
            f"{w.name} ({'heavy ' * w.heavy}{tables.WEAPON_KINDS[w.kind]})" for w in numbers.weapons
        )
        yield Fact("Weapons", ", ".join(kinds))
        named = {"expertise": build.expertise, "contact": build.contact}
        for perk in build.perks:
            yield Fact(perk.capitalize(), named.get(perk) or tables.PERKS[perk])
        yield Fact("Rerolls left", str(profile.rerolls_left(scene, figure)))
    else:
        yield Fact("Power", signed(figure.numbers["power"]), True)
        yield Fact("AC", str(numbers.ac), True)
    left = health.wounds_left(scene, figure)
    yield Fact("Wounds", f"{left} of {numbers.wounds}, {_health(scene, figure)}")
    if numbers.movement:
        yield Fact("Movement", signed(numbers.movement))
    if words := profile.known_words(scene, figure):
        meanings = tables.ACTION_WORDS | tables.REALM_WORDS
        yield from (Fact(word, meanings[word]) for word in words)
        yield Fact("Spells left", str(profile.spells_left(scene, figure)))
