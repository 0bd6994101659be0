"""Checks: plain, helping, opposed, first aid, and breaking a hold."""

from collections.abc import Iterator
from functools import cache

from rulesets import fields
from rulesets.events import Mod, Tone, bonus, mods
from rulesets.fields import Choice, Field
from rulesets.figures import Figure
from rulesets.microsr import health, rolls, tables, turns
from rulesets.microsr.profile import profile
from rulesets.microsr.state import Effect, OpenRoll, Play
from rulesets.odds import Odds, tally
from rulesets.offers import Command, Offer
from rulesets.refusal import Refusal
from rulesets.wording import signed

DOMAINS = tuple(Choice(domain, domain.title()) for domain in tables.DOMAINS)
_PENALTY = fields.labelled(
    {"usual": "On Athletics and Stealth", "on": "On this check", "off": "Not on this check"}
)
_TICKED_PERKS = {"nimble fingers": "locks, pockets, traps", "blazing fast": "running"}


def check_fields(scene: Play, figure: Figure) -> tuple[Field, ...]:
    """What the app cannot tell by itself: whether armor hinders, and whether a perk applies."""
    numbers = profile(scene, figure)
    asked = []
    if numbers.movement:
        label = f"Movement penalty ({signed(numbers.movement)})"
        asked.append(fields.pick("movement", label, _PENALTY, tucked=True))
    uses = _TICKED_PERKS | {"expertise": figure.build.expertise} if figure.character else {}
    perks = tuple(Choice(p, f"{p.capitalize()} +1 ({uses[p]})") for p in numbers.perks if p in uses)
    if perks:
        asked.append(fields.many("perks", "Perks", perks, tucked=True))
    return tuple(asked)


def check_mods(scene: Play, figure: Figure, domain: str, command: Command) -> tuple[Mod, ...]:
    numbers, movement = profile(scene, figure), command.text("movement")
    hampered = movement == "on" or (movement != "off" and domain in tables.HAMPERED_DOMAINS)
    grounded = not scene.state.body(figure.id).flying
    return (
        Mod(*numbers.scores[domain]),
        *mods(
            ("health", health.health_modifier(scene, figure)),
            (
                "armor" if figure.character else "movement",
                numbers.movement * (hampered and grounded),
            ),
            *((perk.capitalize(), 1) for perk in dict.fromkeys(command.many("perks"))),
            ("GM’s call", command.number("modifier")),
        ),
    )


@cache
def odds_at(modifier: int) -> Odds:
    return tally(2, lambda faces: tables.outcome(sum(faces) + modifier), tables.OUTCOMES)


def check_odds(scene: Play, command: Command) -> Odds:
    figure = scene.cast[command.actor]
    return odds_at(bonus(check_mods(scene, figure, command.text("domain"), command)))


def narrator(figure: Figure, outcome: Tone) -> str:
    if not figure.character:
        return ""
    if outcome == "mixed":
        return "Anyone may suggest the cost; the GM settles it."
    return f"{figure.name} narrates." if outcome == "good" else "The GM narrates."


def _make(scene: Play, command: Command, kind: str, **details: object) -> OpenRoll:
    figure, domain = scene.cast[command.actor], command.text("domain")
    if kind not in ("check", "opposed"):
        turns.spend(scene, figure)
    modifiers = check_mods(scene, figure, domain, command)
    secret = command.flag("secret")
    return rolls.make_roll(
        scene, figure, kind, domain.title(), modifiers, domain=domain, secret=secret, **details
    )


def check(scene: Play, command: Command) -> None:
    settle_check(scene, scene.cast[command.actor], _make(scene, command, "check"))


def settle_check(scene: Play, figure: Figure, made: OpenRoll) -> None:
    outcome = tables.outcome(made.roll.total)
    text = f"{figure.name} checks {made.domain.title()}: {tables.OUTCOMES[outcome]}"
    note = narrator(figure, outcome)
    rolls.report(scene, made, text, tone=outcome, term="checks", note=note)


def help_out(scene: Play, command: Command) -> None:
    made = _make(scene, command, "help", target=command.text("target"))
    settle_help(scene, scene.cast[command.actor], made)


def settle_help(scene: Play, figure: Figure, made: OpenRoll) -> None:
    helped, name = scene.state.body(made.target).helped, scene.cast[made.target].name
    helped.pop(made.id, None)
    text = f"{figure.name} helps {name} with {made.domain.title()}"
    if made.roll.total >= tables.SUCCESS:
        helped[made.id] = made.domain
        rolls.report(scene, made, f"{text}: {name} may reroll for free", tone="good", term="help")
    else:
        rolls.report(scene, made, f"{text}, to no effect", term="help")


def oppose(scene: Play, command: Command) -> None:
    figure, rival = scene.cast[command.actor], scene.cast[command.text("rival")]
    # Rolling would close their last roll, which they may reroll until the tier closes.
    deciding = scene.state.turn(rival.id) and rolls.may_want_reroll(scene, rival)
    if deciding or not turns.free_to_roll(scene, rival):
        raise Refusal(f"{rival.name} cannot roll right now.")
    made = _make(scene, command, "opposed", target=rival.id)
    theirs = Command(rival.id, {"domain": command.text("against")})
    answer = _make(scene, theirs, "opposed", target=figure.id)
    made.rival, answer.rival = answer.roll, made.roll
    made.title = answer.title = (
        f"{figure.name}’s {made.domain.title()} against {rival.name}’s {answer.domain.title()}"
    )
    settle_opposed(scene, figure, made)


def settle_opposed(scene: Play, figure: Figure, made: OpenRoll) -> None:
    theirs, rival = made.rival, scene.cast[made.target]
    assert theirs
    answer = rolls.open_roll(scene, rival)
    if answer and answer.kind == "opposed" and answer.target == figure.id:
        answer.rival = made.roll
    lead = made.roll.total - theirs.total
    result = "a tie" if not lead else f"{figure.name if lead > 0 else rival.name} wins"
    shown = theirs.again() if made.rerolled else theirs
    rolls.report(scene, made, f"{made.title}: {result}", shown, term="checks")


def first_aid(scene: Play, command: Command) -> None:
    care, _, target = command.text("patient").partition("-")
    name = scene.cast[target].name
    if care == "stabilize":
        title, effect = f"first aid to steady {name}", Effect("stabilize", target)
    else:
        title, effect = f"first aid against {name}’s poison", Effect("cure", target)
    made = _make(scene, command, "aid", title=title, stakes=(effect,))
    settle_effort(scene, scene.cast[command.actor], made)


def break_free(scene: Play, command: Command) -> None:
    stakes = (Effect("free", command.actor),)
    made = _make(scene, command, "escape", title="to break free", stakes=stakes)
    settle_effort(scene, scene.cast[command.actor], made)


def settle_effort(scene: Play, figure: Figure, made: OpenRoll) -> None:
    aid = made.kind == "aid"
    works = made.roll.total >= (tables.MIXED if aid else tables.SUCCESS)
    text = f"{figure.name} tries {made.title}: {'it works' if works else 'it fails'}"
    rolls.report(
        scene, made, text, tone="good" if works else "bad", term="dying" if aid else "poison"
    )
    rolls.take_effect(scene, made, list(made.stakes) if works else [])


@cache
def _effort_odds(needed: int) -> Odds:
    return tally(2, lambda faces: "good" if sum(faces) >= needed else "bad", {"good": "works"})


def effort_odds(scene: Play, command: Command) -> Odds:
    modifiers = check_mods(scene, scene.cast[command.actor], command.text("domain"), command)
    needed = tables.MIXED if command.text("patient") else tables.SUCCESS
    return _effort_odds(needed - bonus(modifiers))


def _offer(scene: Play, figure: Figure, *asked: Field, **details: object) -> Offer:
    return Offer(
        actor=figure.id,
        turn=turns.token(scene, figure),
        fields=(*asked, *check_fields(scene, figure)),
        **details,  # type: ignore[arg-type]
    )


def requested_offer(scene: Play, figure: Figure, domain: str, modifier: int) -> Offer | None:
    if not turns.free_to_roll(scene, figure):
        return None
    fixed = {"domain": domain, "modifier": modifier}
    return _offer(scene, figure, run=check, label="", fixed=fixed, odds=check_odds)


def prompts(scene: Play, figure: Figure) -> Iterator[Offer]:
    if scene.state.body(figure.id).health.held_by and turns.can_act(scene, figure):
        fixed = {"domain": "athletics"}
        yield _offer(
            scene, figure, run=break_free, label="Break free", fixed=fixed, odds=effort_odds
        )


def _friends(scene: Play, figure: Figure) -> list[Figure]:
    return [f for f in scene.present() if f.side == figure.side and f is not figure]


def action_moves(scene: Play, figure: Figure) -> Iterator[Offer]:
    """First aid and help, when a friend needs them."""
    if not turns.can_act(scene, figure):
        return
    patients = []
    for friend in _friends(scene, figure):
        if health.dying(scene, friend):
            patients.append(Choice(f"stabilize-{friend.id}", f"Steady {friend.name}"))
        if scene.state.body(friend.id).health.poisoned:
            patients.append(Choice(f"cure-{friend.id}", f"Treat {friend.name}’s poison"))
        made = rolls.open_roll(scene, friend)
        wanted = made and made.kind == "check" and not (made.rerolled or made.secret)
        if made and wanted and scene.options.help and made.roll.total < tables.SUCCESS:
            mine = rolls.open_roll(scene, figure)
            tried = mine and mine.kind == "help" and mine.target == friend.id
            if not tried and not rolls.helped(scene, friend, made):
                yield _offer(
                    scene,
                    figure,
                    run=help_out,
                    label=f"Help {friend.name} ({made.domain.title()})",
                    tag=made.id,
                    fixed={"domain": made.domain, "target": friend.id},
                    weight="quiet",
                )
    if patients:
        scores = profile(scene, figure).scores
        skills = tuple(choice for choice in DOMAINS if choice.value in ("lore", "wilderness"))
        best = max(skills, key=lambda choice: scores[choice.value][1]).value
        asked = (
            fields.buttons("patient", tuple(patients)),
            fields.pick("domain", "With", skills, best, tucked=True),
        )
        yield _offer(
            scene, figure, *asked, run=first_aid, label="First aid", odds=effort_odds, term="dying"
        )


def moves(scene: Play, figure: Figure) -> Iterator[Offer]:
    if turns.free_to_roll(scene, figure):
        scores = profile(scene, figure).scores
        domains = tuple(Choice(d, f"{d.title()} {signed(scores[d][1])}") for d in tables.DOMAINS)
        secret = () if figure.owner else (fields.SECRET,)
        fight = scene.state.fight
        yield Offer(
            check,
            "Check",
            figure.id,
            str(fight.round) if fight else "",
            fields=(
                fields.buttons("domain", domains),
                *check_fields(scene, figure),
                fields.MODIFIER,
                *secret,
            ),
            odds=check_odds,
            folded=bool(fight),
            term="checks",
        )


def extras(scene: Play, figure: Figure) -> Iterator[Offer]:
    domain = fields.pick("domain", "Domain", DOMAINS)
    friends = [friend for friend in _friends(scene, figure) if health.standing(scene, friend)]
    if friends and scene.options.help and turns.can_act(scene, figure):
        whom = fields.pick("target", "Whom", fields.named(friends))
        yield _offer(
            scene, figure, whom, domain, run=help_out, label="Help with a check", term="help"
        )
    rivals = [f for f in scene.present() if f is not figure and health.standing(scene, f)]
    if rivals and turns.free_to_roll(scene, figure):
        asked = (
            domain,
            fields.pick("rival", "Against", fields.named(rivals)),
            fields.pick("against", "Their domain", DOMAINS),
        )
        yield _offer(scene, figure, *asked, run=oppose, label="Opposed check", term="checks")
