from typing import Any

import msgspec
from django.db.models import QuerySet

from campaigns.changes import Change, change
from campaigns.models import Seat
from characters.models import MAX_A_PLAYER, MAX_CHARACTERS, Character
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
            owner = "" if seat.gm else seat.key
            rolls = tuple(Roll((face,), face, owner=owner, typed=typed) for face in faces)
            current.log([Event(Line(f"{seat.name} rolls for a new character: {why}.", rolls))])


def _enrol(current: Change, seat: Seat, character: Character, build: Any, dice: Dice) -> None:
    campaign = current.campaign
    if campaign.characters.count() >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most.")
    if not seat.gm and _owned(seat).count() >= MAX_A_PLAYER:
        raise Refusal(f"A player makes {MAX_A_PLAYER} characters at most. The GM can make more.")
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


def _owned(seat: Seat) -> QuerySet[Character]:
    return Character.objects.filter(campaign=seat.campaign_id, owner=None if seat.gm else seat)


def create(seat: Seat, character: Character, build: Any, dice: Dice) -> None:
    with change(seat) as current:
        namesakes = _owned(seat).filter(name=character.name)
        if any(other.build_for(current.campaign.game) == build for other in namesakes):
            raise Refusal(f"You have made {character.name} already. A twin needs another name.")
        _enrol(current, seat, character, build, dice)
        Seat.objects.filter(pk=seat.pk).update(rolled=[])


def create_quickly(seat: Seat, dice: Dice, had: int | None = None) -> None:
    """A form says how many characters its seat `had`, so that sending it twice makes only one."""
    with change(seat) as current:
        if had is None or had == _owned(seat).count():
            campaign = current.campaign
            name = names.unused_name(set(campaign.characters.values_list("name", flat=True)), dice)
            build = campaign.game.quick_build(campaign.game_options, dice)
            character = Character(name=name, origin=dice.pick(names.ORIGINS))
            _enrol(current, seat, character, build, dice)
