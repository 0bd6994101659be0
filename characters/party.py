"""Hands the rules what people have written: the options, the sheets and the players."""

import msgspec

from campaigns import rows
from campaigns.changes import seats_in
from campaigns.models import Campaign, Seat
from rulesets.fields import Choice
from rulesets.figures import Sheet
from rulesets.table.scene import Setup, Table

_SHEETS = """SELECT "key", name, owner_id, CAST(build AS TEXT) FROM characters_character
    WHERE campaign_id = %s ORDER BY id"""


def load_table(campaign: Campaign, seats: list[Seat] | None = None) -> Table:
    if seats is None:
        seats = seats_in(campaign.pk)
    game = campaign.game
    # A GM's own characters are played as the GM's, like those of a removed seat.
    owners = {seat.pk: seat.key for seat in seats if not seat.gm}
    sheets = tuple(
        Sheet(key, name, owners.get(owner, ""), msgspec.json.decode(build, type=game.build))
        for key, name, owner, build in rows.execute(_SHEETS, campaign.pk)
    )
    players = tuple(Choice(seat.key, seat.name) for seat in seats if not seat.gm)
    return Table(Setup(game, campaign.game_options, sheets, players), campaign.state)
