from typing import Any

import msgspec

from campaigns.changes import Change, change
from campaigns.models import Seat
from characters.models import MAX_CHARACTERS, Character
from characters.party import load_table
from rulesets import names
from rulesets.dice import Dice
from rulesets.events import Event, Line, Roll
from rulesets.refusal import Refusal


def roll_openly(seat: Seat, count: int, why: str, dice: Dice) -> None:
    """Once for each new character: reloading the builder finds the same faces."""
    with change(seat) as current:
        seat.refresh_from_db(fields=["rolled"])
        if not seat.rolled:
            faces, typed = dice.throw(count, 6, why, seat.key)
            seat.rolled = list(faces)
            seat.save(update_fields=["rolled"])
            roll = Roll(faces, sum(faces), owner="" if seat.gm else seat.key, typed=typed)
            current.log([Event(Line(f"{seat.name} rolls for a new character: {why}.", (roll,)))])


def _enrol(current: Change, seat: Seat, character: Character, build: Any, dice: Dice) -> None:
    campaign = current.campaign
    if campaign.characters.count() >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most.")
    rolls: tuple[Roll, ...] = ()
    character.campaign, character.owner = campaign, None if seat.gm else seat
    character.build, character.gear = msgspec.to_builtins(build), campaign.game.kit
    if campaign.game.silver_dice:
        faces, typed = dice.throw(campaign.game.silver_dice, 6, "silver", seat.key)
        character.silver = sum(faces)
        rolls = (Roll(faces, sum(faces), owner="" if seat.gm else seat.key, typed=typed),)
    character.save()
    table = load_table(campaign, current.seats)
    facts = campaign.game.describe(table, table.cast[character.key])
    summary = ", ".join(f"{fact.label} {fact.value}" for fact in facts if fact.score)
    purse = f" with {character.silver} silver" if rolls else ""
    text = f"{character.name} joins the party{purse}, played by {seat.name}."
    current.log([Event(Line(text, rolls, summary))])


def _is_repeat(seat: Seat, had: int | None) -> bool:
    """A form says how many characters its seat had, so that sending it twice makes only one."""
    return had is not None and had != owned_count(seat)


def owned_count(seat: Seat) -> int:
    owner = None if seat.gm else seat
    return Character.objects.filter(campaign=seat.campaign_id, owner=owner).count()


def create(
    seat: Seat, character: Character, build: Any, dice: Dice, had: int | None = None
) -> None:
    with change(seat) as current:
        if not _is_repeat(seat, had):
            _enrol(current, seat, character, build, dice)
            Seat.objects.filter(pk=seat.pk).update(rolled=[])


def create_quickly(seat: Seat, had: int | None = None) -> None:
    dice = Dice()
    with change(seat) as current:
        if not _is_repeat(seat, had):
            campaign = current.campaign
            name = names.unused_name(set(campaign.characters.values_list("name", flat=True)), dice)
            build = campaign.game.quick_build(campaign.game_options, dice)
            _enrol(
                current, seat, Character(name=name, origin=dice.pick(names.ORIGINS)), build, dice
            )
