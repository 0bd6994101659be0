"""The archive: JSON with a version and a checksum. It holds no token.

Keys are local to a campaign, so they carry over as they are. The state inside has a version of its
own, and goes through the same upgrades as a stored one.
"""

import hashlib
from codecs import BOM_UTF8
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rulesets.creatures import Creature
from rulesets.events import Event
from rulesets.refusal import Refusal

FORMAT, VERSION = "microsr-table-campaign", 1

Key = Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]
KeyOrNone = Annotated[str, Meta(pattern=r"\A([0-9a-f]{12})?\Z")]


class SeatRecord(Struct):
    key: Key
    name: str
    gm: bool
    removed: bool
    rolled: list[Annotated[int, Meta(ge=1, le=6)]]


class CharacterRecord(Struct):
    key: Key
    owner: KeyOrNone
    name: str
    origin: str
    build: dict[str, Any]
    gear: str
    silver: int
    story: dict[str, str]


class NoteRecord(Struct):
    key: Key
    title: str
    text: str
    revealed: bool


class EncounterRecord(Struct):
    key: Key
    name: str
    notes: str
    squads: list[tuple[str, str]]


class EntryRecord(Struct, omit_defaults=True):
    key: Key
    created: Annotated[datetime, Meta(tz=True)]
    events: list[Event]
    author: KeyOrNone = ""
    undone: bool = False
    depth: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    before: str = ""


class Archive(Struct):
    name: str
    ruleset: str
    options: dict[str, Any]
    real_dice: bool
    show_odds: bool
    paused: bool
    state: str
    exported_by: Key
    seats: list[SeatRecord]
    characters: list[CharacterRecord]
    notes: list[NoteRecord]
    creatures: dict[Key, Creature]
    encounters: list[EncounterRecord]
    log: list[EntryRecord]


class _Envelope(Struct):
    format: str
    version: int
    sha256: str = ""
    campaign: msgspec.Raw = msgspec.Raw(b"null")


def _checksum(document: bytes | msgspec.Raw) -> str:
    """Of the JSON without its white space, which a file may gain on its travels."""
    return hashlib.sha256(msgspec.json.format(bytes(document), indent=-1)).hexdigest()


def encode(archive: Archive) -> bytes:
    document = msgspec.json.encode(archive)
    return msgspec.json.encode(
        _Envelope(FORMAT, VERSION, _checksum(document), msgspec.Raw(document))
    )


def decode(data: bytes) -> Archive:
    foreign = Refusal("That file is not a MicroSR Table campaign.")
    try:
        envelope = msgspec.json.decode(data.removeprefix(BOM_UTF8), type=_Envelope)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        if FORMAT.encode() in data[:100]:
            raise Refusal("That file is cut off or damaged. Export the campaign again.") from error
        raise foreign from error
    if envelope.format != FORMAT:
        raise foreign
    if envelope.version > VERSION:
        raise Refusal("That file comes from a newer MicroSR Table. Upgrade this server first.")
    if envelope.version < 1 or envelope.sha256 != _checksum(envelope.campaign):
        raise Refusal("That file has been altered since it was exported.")
    try:
        return msgspec.json.decode(envelope.campaign, type=Archive)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"That file is damaged: {error}.") from error
