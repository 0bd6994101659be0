"""A spell joins an action word to a realm word, and is a Lore check."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulesets import fields
from rulesets.events import Mod, bonus, mods
from rulesets.fields import Choice, Field
from rulesets.figures import Figure
from rulesets.microsr import attacks, checks, health, rolls, tables, turns, words
from rulesets.microsr.profile import known_words, profile, spells_left
from rulesets.microsr.state import Blow, Effect, OpenRoll, Play
from rulesets.odds import Odds
from rulesets.offers import Command, Offer

HEALING, HARMING = "Augeo Corpus", "Infirmo"


def _spell_mods(scene: Play, figure: Figure, command: Command) -> tuple[Mod, ...]:
    return (
        Mod(*profile(scene, figure).scores["lore"]),
        *mods(
            ("health", health.health_modifier(scene, figure)),
            ("GM’s call", command.number("modifier")),
        ),
    )


def _blow(scene: Play, command: Command) -> Blow:
    figure, target = scene.cast[command.actor], scene.cast[command.text("target")]
    modifiers, ac = _spell_mods(scene, figure, command), profile(scene, target).ac
    return Blow(figure.id, target.id, modifiers, ac, 1, scene.options.criticals)


def cast(scene: Play, command: Command) -> None:
    figure, use = scene.cast[command.actor], command.text("use")
    spell = f"{command.text('action')} {command.text('realm')}"
    note = f"“{command.text('effect')}”" if command.text("effect") else ""
    modifiers = _spell_mods(scene, figure, command)
    scene.state.body(figure.id).spells_spent += 1
    turns.spend(scene, figure, attack=use == "harm")
    if use == "harm":
        blow = _blow(scene, command)
        made = rolls.make_roll(
            scene, figure, "attack", spell, modifiers, title=f" with {spell}", note=note, blow=blow
        )
        attacks.settle(scene, figure, made)
        return
    stakes: tuple[Effect, ...] = ()
    if use == "heal":
        stakes = (Effect("heal", command.text("target"), 1),)
        spell = f"{HEALING} on {scene.cast[command.text('target')].name}"
    made = rolls.make_roll(
        scene,
        figure,
        "spell",
        spell,
        modifiers,
        title=spell,
        domain="lore",
        note=note,
        stakes=stakes,
    )
    settle(scene, figure, made)


def settle(scene: Play, figure: Figure, made: OpenRoll) -> None:
    outcome = tables.outcome(made.roll.total)
    effects = list(made.stakes) if outcome != "bad" else []
    text = f"{figure.name} casts {made.title}: {tables.OUTCOMES[outcome]}"
    note = checks.narrator(figure, outcome) + " The magic may turn on someone." * (outcome == "bad")
    text += ", healing 1 wound" * bool(effects)
    rolls.report(scene, made, text, tone=outcome, term="magic", note=note)
    rolls.take_effect(scene, made, effects)


def cast_odds(scene: Play, command: Command) -> Odds:
    if command.text("use") == "harm":
        return attacks.blow_odds(scene, _blow(scene, command))
    return checks.odds_at(bonus(_spell_mods(scene, scene.cast[command.actor], command)))


def _word_field(name: str, meanings: dict[str, str], known: tuple[str, ...]) -> Field | None:
    choices = tuple(Choice(word, f"{word}: {meanings[word]}") for word in known if word in meanings)
    return fields.pick(name, f"{name.title()} word", choices) if choices else None


def spell_offers(scene: Play, figure: Figure) -> Iterator[Offer]:
    known = known_words(scene, figure)
    if not (known and spells_left(scene, figure) and turns.can_act(scene, figure)):
        return
    action = _word_field("action", tables.ACTION_WORDS, known)
    realm = _word_field("realm", tables.REALM_WORDS, known)
    if not (action and realm):
        return
    effect = fields.text("effect", "What the spell does")

    def offer(use: str, label: str, *asked: Field) -> Offer:
        return Offer(
            cast,
            label,
            figure.id,
            turns.token(scene, figure),
            use,
            (*asked, fields.MODIFIER),
            {"use": use},
            odds=cast_odds,
            term="magic",
            folded=True,
        )

    heals = set(HEALING.split()) <= set(known)
    story = offer("story", "Cast a spell", action, realm, effect)
    yield replace(story, hint="To mend a wound, use “Heal with a spell”.") if heals else story
    anyone = attacks.targets(scene, figure)
    if anyone and turns.can_attack(scene, figure):
        target = fields.pick("target", "Target", fields.named(anyone))
        harmful = replace(action, default=HARMING) if HARMING in known else action
        yield offer("harm", "Attack with a spell", harmful, realm, target, effect)
    if heals:
        patients = sorted(
            [figure, *anyone],
            key=lambda f: (f.side != figure.side, f.known and health.wounds_left(scene, f)),
        )
        yield offer(
            "heal", "Heal with a spell", fields.pick("target", "Whom", fields.named(patients))
        )


def grant_word(scene: Play, command: Command) -> None:
    figure = scene.cast[command.actor]
    scene.state.body(figure.id).learned += (command.text("word"),)
    text = f"{figure.name} learns the word {command.text('word')}."
    scene.say(text, tone="good", term="magic", secret=not figure.known)


def overrules(scene: Play, figure: Figure) -> Iterator[Offer]:
    known = known_words(scene, figure)
    if known and figure.character and (new := words.learnable(known)):
        word = fields.pick("word", "Word", tuple(Choice(each, each) for each in new))
        yield Offer(grant_word, "Grant a word of power", figure.id, fields=(word,), term="magic")


def teach_foe(scene: Play, figure: Figure) -> None:
    """Gives a foe as many words as its numbers say, starting with an action and a realm."""
    body, wanted = scene.state.body(figure.id), figure.numbers["words"]
    body.learned = body.learned[:wanted]
    while len(body.learned) < wanted:
        kind = (tables.ACTION_WORDS, tables.REALM_WORDS, words.WORDS)[min(2, len(body.learned))]
        body.learned += (scene.dice.pick([w for w in words.learnable(body.learned) if w in kind]),)
