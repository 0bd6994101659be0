from campaigns.models import Seat
from characters.models import STORY
from combat import frames
from combat.screens import Screens
from microsr_site.archive import format


def export_campaign(gm: Seat) -> bytes:
    """As of one revision, even while people play."""
    return format.encode(frames.read(gm.campaign.key, lambda screens: _collect(screens, gm)))


def _collect(screens: Screens, gm: Seat) -> format.Archive:
    campaign = screens.campaign
    seats = {seat.pk: seat for seat in campaign.seats.all()}
    return format.Archive(
        campaign.name,
        campaign.ruleset,
        campaign.options,
        campaign.real_dice,
        campaign.show_odds,
        campaign.paused,
        campaign.state,
        gm.key,
        [format.SeatRecord(s.key, s.name, s.gm, s.removed, s.rolled) for s in seats.values()],
        [
            format.CharacterRecord(
                row.key,
                row.owner.key if row.owner else "",
                row.name,
                row.origin,
                row.build,
                row.gear,
                row.silver,
                {name: getattr(row, name) for name in STORY},
            )
            for row in campaign.characters.select_related("owner")
        ],
        [
            format.NoteRecord(note.key, note.title, note.text, note.revealed)
            for note in campaign.notes.order_by("id")
        ],
        {row.key: row.creature for row in campaign.creatures.all()},
        [
            format.EncounterRecord(e.key, e.name, e.notes, e.squads)
            for e in campaign.encounters.all()
        ],
        [
            format.EntryRecord(
                e.key, e.created, list(e.events), e.author, e.undone, e.depth, e.before
            )
            for e in campaign.entries.order_by("id").iterator()
        ],
    )
