"""A sheet that exists: editing it in the open, and its track."""

from typing import Any

import msgspec
from markupsafe import Markup

from campaigns import drawings
from campaigns.changes import Change, change
from campaigns.models import Seat
from characters.models import Character
from characters.party import load_table
from rulesets.events import Event, Line
from rulesets.table.scene import Table
from rulesets.table.view import view


def _facts(current: Change, character: Character) -> dict[str, str]:
    """As the sheet has them, even while a fight still uses the old ones."""
    character.refresh_from_db()
    table = Table(load_table(current.campaign, current.seats).setup)
    told = {f.label: f.value for f in table.game.describe(table, table.cast[character.key])}
    return {"Name": character.name, **told, "Silver": f"{character.silver} sp"}


def rewrite(seat: Seat, character: Character, written: dict[str, Any], build: Any) -> None:
    """The log says what changed, apart from gear and story."""
    with change(seat) as current:
        old = _facts(current, character)
        rows = Character.objects.filter(pk=character.pk)
        rows.update(**written, build=msgspec.to_builtins(build))
        new = _facts(current, character)
        changes = [
            f"{label}: {new.get(label, 'gone')}" + f", was {old.get(label)}" * (label in old)
            for label in old | new
            if old.get(label) != new.get(label)
        ]
        if changes:
            text = f"{seat.name} changes the sheet of {character.name}."
            current.log([Event(Line(text, note=". ".join(changes) + "."))])


def track_of(table: Table, character: Character) -> Markup | None:
    cards = (card for lane in view(table, False).lanes for card in lane.cards)
    return next((drawings.track(c.track) for c in cards if c.id == character.key and c.track), None)
