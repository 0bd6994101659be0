"""The GM's hand. These take effect at once, even in an open tier, and are logged."""

from collections.abc import Iterator

from rulesets import fields
from rulesets.fields import Choice
from rulesets.figures import Figure
from rulesets.microsr import health, profile, tables, turns
from rulesets.microsr.state import Play
from rulesets.offers import Command, Offer
from rulesets.wording import counted, listed

_CONDITIONS = ("poisoned", "stable", "dead")
_NUDGES = fields.labelled({"-1": "Wound", "1": "Heal"})


def _refresh_turn(scene: Play, figure: Figure) -> None:
    """Whoever the GM puts down by hand stops acting, and owes no save that no longer applies."""
    health.loosen_holds(scene)
    body, turn = scene.state.body(figure.id), scene.state.turn(figure.id)
    if body.health.dead:
        body.open_roll = None
    if turn and not health.standing(scene, figure):
        turn.actions = 0
    if turn and not (health.dying(scene, figure) or body.health.poisoned or body.health.held_by):
        turn.owes_save = False


def set_wounds(scene: Play, command: Command) -> None:
    figure = scene.cast[command.actor]
    state, full = scene.state.body(figure.id).health, profile.profile(scene, figure).wounds
    was = health.wounds_left(scene, figure)
    wanted = was + command.number("by") if command.text("by") else command.number("left")
    left = max(0, min(full, wanted))
    state.taken, state.dead = full - left, state.dead and not left
    amount = f"{counted(left, 'wound')} left"
    if figure.known:
        scene.say(f"The GM sets {figure.name} to {amount}.")
    else:
        scene.say(f"The GM changes the health of {figure.name}.", aside=f"Now {amount}.")
    health.note_fall(scene, figure, was > 0)
    _refresh_turn(scene, figure)


def set_conditions(scene: Play, command: Command) -> None:
    figure, chosen = scene.cast[command.actor], command.many("conditions")
    body, holder = scene.state.body(figure.id), command.text("holder")
    words = [*chosen, *([f"held by {scene.cast[holder].name}"] if holder != "nobody" else [])]
    scene.say(f"The GM rules that {figure.name} is {listed(words) or 'free of conditions'}.")
    if "dead" in chosen and not body.health.dead:
        health.kill(scene, figure)
    elif "dead" not in chosen:
        body.health.dead = False
        body.health.poisoned = "poisoned" in chosen
        body.health.stable = "stable" in chosen and not health.wounds_left(scene, figure)
        body.health.held_by = () if holder == "nobody" else (holder,)
    _refresh_turn(scene, figure)


def set_resources(scene: Play, command: Command) -> None:
    figure = scene.cast[command.actor]
    body, words = scene.state.body(figure.id), []
    if figure.character:
        # What is left moves with the level, unless the GM changed that too.
        gained = command.number("level") - body.level
        rerolls, spells = command.number("rerolls"), command.number("spells")
        rerolls += gained * (rerolls == profile.rerolls_left(scene, figure))
        spells += gained * (spells == profile.spells_left(scene, figure))
        body.level = command.number("level")
        body.rerolls_spent = body.level - max(0, rerolls)
        words += [f"level {body.level}", counted(max(0, rerolls), "reroll")]
    else:
        spells = command.number("spells")
    if "spells" in command.args:
        body.spells_spent = profile.spells_a_day(scene, figure) - max(0, spells)
        words.append(counted(max(0, spells), "spell"))
    scene.say(f"The GM gives {figure.name} {listed(words)}.", secret=not figure.known)


def set_tier(scene: Play, command: Command) -> None:
    """Nobody gains or loses a turn by it: whoever is still due one this round gets it."""
    figure, fight = scene.cast[command.actor], scene.state.fight
    assert fight
    place = fight.places[figure.id]
    place.tier = command.number("tier")
    if place.first_round <= fight.round and place.tier <= fight.tier:
        turns.grant_turn(scene, fight, figure)
    scene.say(f"The GM moves {figure.name} to the {tables.TIERS[place.tier].lower()}.")


def surprise(scene: Play, command: Command) -> None:
    assert scene.state.fight
    place = scene.state.fight.places[command.actor]
    place.first_round = 3 - place.first_round
    state = "surprised" if place.first_round == 2 else "not surprised"
    scene.say(f"{scene.cast[command.actor].name} is {state}.", term="fights")


def overrules(scene: Play, figure: Figure) -> Iterator[Offer]:
    id, body, fight = figure.id, scene.state.body(figure.id), scene.state.fight
    left, full = health.wounds_left(scene, figure), profile.profile(scene, figure).wounds
    nudge = fields.buttons("by", _NUDGES)
    yield Offer(set_wounds, "One wound, by hand", id, str(left), "nudge", (nudge,), repeatable=True)
    yield Offer(
        set_wounds, "Set wounds", id, fields=(fields.number("left", "Wounds left", left, 0, full),)
    )
    now = tuple(name for name in _CONDITIONS if getattr(body.health, name))
    others = fields.named(
        f for f in scene.present() if f is not figure and health.standing(scene, f)
    )
    holder = next(iter(body.health.held_by), "nobody")
    asked = [
        fields.many(
            "conditions", "Conditions", tuple(Choice(c, c.title()) for c in _CONDITIONS), now
        ),
        fields.pick("holder", "Held by", (Choice("nobody", "Nobody"), *others), holder),
    ]
    yield Offer(set_conditions, "Set conditions", id, fields=tuple(asked))
    asked = []
    if figure.character:
        asked.append(fields.number("level", "Level", body.level, 1, 20))
        asked.append(
            fields.number("rerolls", "Rerolls left", profile.rerolls_left(scene, figure), 0, 40)
        )
    if profile.known_words(scene, figure):
        asked.append(
            fields.number("spells", "Spells left", profile.spells_left(scene, figure), 0, 40)
        )
    if asked:
        label = "Set level, rerolls or spells" if figure.character else "Set spells"
        yield Offer(set_resources, label, id, fields=tuple(asked))
    if fight and (place := fight.places.get(id)):
        tiers = tuple(Choice(str(n), name) for n, name in tables.TIERS.items() if n != place.tier)
        yield Offer(
            set_tier,
            "Move to another tier",
            id,
            fields=(fields.buttons("tier", tiers),),
            folded=True,
        )
        if not fight.tier:
            label = "Not surprised" if place.first_round == 2 else "Surprised"
            yield Offer(surprise, label, id, str(place.first_round))
