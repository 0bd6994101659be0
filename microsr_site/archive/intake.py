"""Opening an archive as a new campaign: all of it, or nothing."""

from collections.abc import Iterable, Sized

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction

from bestiary.files.reader import MAX_CREATURES
from bestiary.models import MAX_ENCOUNTERS, Encounter, OwnCreature
from campaigns.models import MAX_NOTES, MAX_SEATS, Campaign, Entry, Note, Seat
from characters.models import MAX_CHARACTERS, STORY, Character
from combat import frames
from microsr_site.archive import format
from rulesets.contract import AnyGame
from rulesets.creatures import Range
from rulesets.games import GAMES
from rulesets.refusal import Refusal
from rulesets.table.muster import MAX_FOES
from rulesets.table.state import load_state

# What a file with a sound checksum and unsound contents can raise on its way to a first page.
_UNSOUND = (ValidationError, IntegrityError, DataError, ValueError, LookupError, AssertionError)


def import_campaign(data: bytes) -> tuple[Seat, dict[str, str]]:
    """The seat of the GM who exported it, and a new token for each seat, by its key."""
    archive = format.decode(data)
    if archive.ruleset not in GAMES:
        raise Refusal("That campaign plays a game that this server does not have.")
    try:
        with transaction.atomic():
            gm, tokens = _unpack(archive)
            frames.read(gm.campaign.key, lambda screens: frames.snapshot(screens, gm.viewer))
    except _UNSOUND as error:
        raise Refusal("That file is damaged: its contents do not fit together.") from error
    return gm, tokens


def _at_most(most: int, things: Sized, noun: str) -> None:
    if len(things) > most:
        raise Refusal(f"That campaign has more than {most} {noun}.")


def _check_numbers(game: AnyGame, spans: dict[str, Range]) -> None:
    for stat in game.stats:
        if not stat.low <= spans[stat.key][0] <= spans[stat.key][1] <= stat.high:
            raise ValueError(stat.key)


def _check_state(game: AnyGame, stored: str) -> None:
    state = load_state(game, stored)
    _at_most(MAX_FOES + MAX_CHARACTERS, state.foes + state.hidden, "foes")
    for foe in state.foes + state.hidden:
        _check_numbers(game, {key: (value, value) for key, value in foe.numbers.items()})
        if foe.character:
            raise ValueError(foe.name)


def _save(rows: Iterable[models.Model]) -> None:
    for row in rows:
        row.clean_fields(["campaign", "owner"])
        row.save()


def _unpack(archive: format.Archive) -> tuple[Seat, dict[str, str]]:
    _at_most(MAX_SEATS, [seat for seat in archive.seats if not seat.removed], "seats")
    _at_most(MAX_CHARACTERS, archive.characters, "characters")
    _at_most(MAX_CREATURES, archive.creatures, "creatures")
    _at_most(MAX_NOTES, archive.notes, "notes")
    _at_most(MAX_ENCOUNTERS, archive.encounters, "encounters")
    for stored in {archive.state, *(entry.before for entry in archive.log)}:
        _check_state(GAMES[archive.ruleset], stored)
    carried = ("name", "ruleset", "options", "real_dice", "show_odds", "paused", "state")
    campaign = Campaign(**{name: getattr(archive, name) for name in carried})
    _save([campaign])
    seats = {
        s.key: Seat(
            campaign=campaign, key=s.key, name=s.name, gm=s.gm, removed=s.removed, rolled=s.rolled
        )
        for s in archive.seats
    }
    tokens = {key: seat.issue_token() for key, seat in seats.items()}
    _save(seats.values())
    _save(
        Character(
            campaign=campaign,
            key=c.key,
            owner=seats.get(c.owner),
            name=c.name,
            origin=c.origin,
            build=c.build,
            gear=c.gear,
            silver=c.silver,
            **{name: c.story[name] for name in STORY},
        )
        for c in archive.characters
    )
    _save(
        Note(campaign=campaign, key=n.key, title=n.title, text=n.text, revealed=n.revealed)
        for n in archive.notes
    )
    for creature in archive.creatures.values():
        _check_numbers(
            campaign.game, {stat.key: creature.span(stat) for stat in campaign.game.stats}
        )
    _save(OwnCreature(campaign=campaign, key=k).write(c) for k, c in archive.creatures.items())
    _save(
        Encounter(campaign=campaign, key=e.key, name=e.name, notes=e.notes, squads=e.squads)
        for e in archive.encounters
    )
    Entry.objects.bulk_create((_entry(campaign, record) for record in archive.log), 500)
    gm = seats[archive.exported_by]
    if gm.removed or not gm.gm:
        raise ValueError(gm.name)
    return gm, tokens


def _entry(campaign: Campaign, record: format.EntryRecord) -> Entry:
    carried = ("key", "created", "author", "undone", "depth", "before")
    entry = Entry(campaign=campaign, **{name: getattr(record, name) for name in carried})
    entry.write(record.events)
    return entry
