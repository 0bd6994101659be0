"""Hands the rules what people have written: the options, the sheets and the players."""

import msgspec

from campaigns.models import Campaign, Seat
from characters.models import Character
from rulesets.fields import Choice
from rulesets.figures import Sheet
from rulesets.table.scene import Setup, Table


def load_table(campaign: Campaign, seats: list[Seat] | None = None) -> Table:
    if seats is None:
        seats = list(campaign.seats.filter(removed=False))
    game = campaign.game
    # A GM's own characters are played as the GM's, like those of a removed seat.
    owners = {seat.pk: seat.key for seat in seats if not seat.gm}
    rows = Character.objects.filter(campaign=campaign).values_list("key", "name", "owner", "build")
    sheets = tuple(
        Sheet(key, name, owners.get(owner, ""), msgspec.convert(build, game.build))
        for key, name, owner, build in rows
    )
    players = tuple(Choice(seat.key, seat.name) for seat in seats if not seat.gm)
    return Table(Setup(game, campaign.game_options, sheets, players), campaign.state)
