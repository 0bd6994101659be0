"""What the games that count hit points show and overrule alike."""

from collections.abc import Callable, Iterator
from typing import Any

from rulesets import fields
from rulesets.board import Card, Mood, Track, health_word
from rulesets.figures import Figure
from rulesets.offers import Command, Offer
from rulesets.scene import Scene

MOST = 40
_NUDGES = fields.labelled({"-1": "−1 HP", "1": "+1 HP"})


def card(
    figure: Figure, gm: bool, track: Track, facts: str, tags: tuple[str, ...], mood: Mood
) -> Card:
    id, name, side = figure.id, figure.name, figure.side
    word = "dead" if mood == "dead" else health_word(track.left, track.full)
    tags = tuple([tag for tag in tags if tag != word])
    if gm or figure.known:
        return Card(
            id, name, side, f"{track.left} HP" if track.left else word, track, facts, tags, mood
        )
    return Card(id, name, side, word, tags=tags, mood=mood)


def harm_words(victim: Figure, amount: int, noun: str = "damage") -> tuple[str, str]:
    """A clause, and an aside for the GM. An exact figure would give away a foe's armor."""
    if not amount:
        return f"{victim.name} takes no harm", ""
    if victim.known:
        return f"{victim.name} takes {amount} {noun}", ""
    return f"{victim.name} takes {noun}", f"{victim.name} loses {amount} HP."


def by_hand(
    run: Callable[[Any, Command], None], figure: Figure, left: int, most: int
) -> Iterator[Offer]:
    yield Offer(
        run,
        "By hand",
        figure.id,
        str(left),
        "nudge",
        (fields.buttons("by", _NUDGES),),
        repeatable=True,
    )
    yield Offer(run, "Set HP", figure.id, fields=(fields.number("left", "HP", left, 0, most),))


def rule_by_hand(scene: Scene[Any, Any], command: Command, left: int, most: int) -> int:
    """Logs the GM's ruling, and says how many hit points it leaves."""
    figure = scene.cast[command.actor]
    left = left + command.number("by") if command.text("by") else command.number("left")
    left = max(0, min(most, left))
    if figure.known:
        scene.say(f"The GM sets {figure.name} to {left} HP.")
    else:
        scene.say(f"The GM changes the health of {figure.name}.", aside=f"Now {left} HP.")
    return left
