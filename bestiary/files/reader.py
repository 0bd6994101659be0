"""Rows into creatures: all of them, or a refusal that names the row, the column and the cause."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from bestiary.files import cells, sheets
from bestiary.files.columns import columns, is_header
from bestiary.files.export import unguarded
from bestiary.files.sheets import Row, Sheet
from rulesets.contract import AnyGame
from rulesets.creatures import Creature
from rulesets.refusal import Refusal
from rulesets.table.muster import MAX_NAME

T = TypeVar("T")

MAX_BYTES = 2 * 2**20
MAX_CREATURES = 5000
_FAULTS_NAMED = 5
# An empty row, or the fence that a chat app puts round pasted rows.
_NOTHING = re.compile(r"(```\w*)?")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_TOO_LARGE = f"That is too large: the limit is {MAX_BYTES >> 20} MB."


def read_file(game: AnyGame, data: bytes) -> list[Creature]:
    if len(data) > MAX_BYTES:
        raise Refusal(_TOO_LARGE)
    return _read(game, sheets.file_sheets(data, partial(is_header, game)))


def read_text(game: AnyGame, text: str, most: int = MAX_BYTES) -> list[Creature]:
    if len(text) > most:
        raise Refusal(_TOO_LARGE)
    return _read(game, sheets.text_sheets(text, partial(is_header, game)))


class _Layout:
    def __init__(self, game: AnyGame, header: Row) -> None:
        self.game, self.header = game, [" ".join(cell.split()) for cell in header.cells]
        try:
            self.columns = columns(game, header.cells)
        except Refusal as refusal:
            raise Refusal(f"{header.place}: {refusal}") from None

    def creature(self, row: Row) -> Creature:
        if any(cell.strip() for cell in row.cells[len(self.header) :]):
            raise Refusal(
                f"{row.place} has more cells than the header. Put text that holds the separator"
                " in quotation marks."
            )
        values = {index: _tidy(cell) for index, cell in enumerate(row.cells) if cell}
        remarks: list[str] = []

        def take(key: str, parse: Callable[[str], T]) -> T:
            index = self.columns.get(key, -1)
            try:
                return parse(values.pop(index, ""))
            except Refusal as refusal:
                heading = self.header[index] if index >= 0 else key
                raise Refusal(f"{row.place}, column “{heading}”: {refusal}") from None

        def notes(text: str) -> str:
            others = (f"{self.header[i]}: {v}".removeprefix(": ") for i, v in values.items() if v)
            return _bounded("\n".join(filter(None, (text, *remarks, *others))), cells.MAX_NOTES)

        return Creature(
            take("name", _name),
            {s.key: take(s.key, partial(cells.parse_range, stat=s)) for s in self.game.stats},
            take("appearing", partial(_appearing, remarks)),
            take("traits", partial(_traits, self.game, remarks)),
            take("motive", lambda text: _bounded(" ".join(text.split()), cells.MAX_MOTIVE)),
            take("notes", notes),
        )


def _tidy(cell: str) -> str:
    return unguarded(unicodedata.normalize("NFC", _UNSTORABLE.sub("", cell)).strip())


def _bounded(text: str, most: int) -> str:
    if len(text) > most:
        raise Refusal(f"It is longer than {most:,} characters.")
    return text


def _name(text: str) -> str:
    if not text:
        raise Refusal("It is empty. Every creature needs a name.")
    return _bounded(" ".join(text.split()), MAX_NAME)


def _appearing(remarks: list[str], text: str) -> str:
    """Words such as "a whole tribe" are kept as a note."""
    cells.refuse_date(text)
    try:
        return cells.parse_count(text)
    except Refusal:
        remarks += [f"Appearing: {text}"] * bool(text)
        return ""


def _traits(game: AnyGame, remarks: list[str], text: str) -> tuple[str, ...]:
    """Those that the app cannot play are kept as a note."""
    named = {" ".join(part.casefold().split()): part.strip() for part in re.split("[,;\n]", text)}
    known = tuple(trait.key for trait in game.traits if trait.key in named)
    if others := [part for key, part in named.items() if key and key not in known]:
        remarks.append(f"Traits: {', '.join(others)}")
    return known


def _records(game: AnyGame, tables: Iterator[Sheet]) -> Iterator[tuple[_Layout, Row]]:
    """Skips empty rows, and whatever stands above a header."""
    headed, count = False, 0
    for rows in tables:
        layout: _Layout | None = None
        for row in rows:
            if _NOTHING.fullmatch("".join(row.cells).strip()):
                continue
            numbered = layout and re.search(r"\d", "".join(row.cells))
            if not numbered and is_header(game, row.cells):
                layout, headed = _Layout(game, row), True
            elif layout:
                count += 1
                if count > MAX_CREATURES:
                    raise Refusal(f"That is more than {MAX_CREATURES:,} creatures.")
                yield layout, row
    if not headed:
        needed = ", ".join(stat.label for stat in game.stats if stat.default is None)
        raise Refusal(f"No header row was found. It needs the columns: Name, {needed}.")
    if not count:
        raise Refusal("There are no creatures under the header.")


def _read(game: AnyGame, tables: Iterator[Sheet]) -> list[Creature]:
    found: dict[str, tuple[Creature, str]] = {}
    faults: list[str] = []
    for layout, row in list(_records(game, tables)):
        try:
            creature = layout.creature(row)
            first, place = found.setdefault(creature.name.casefold(), (creature, row.place))
            if first != creature:
                raise Refusal(f"{row.place}: {place} has another creature called {first.name}.")
        except Refusal as refusal:
            faults.append(str(refusal))
            if len(faults) == _FAULTS_NAMED:
                break
    if faults:
        raise Refusal("\n".join(faults))
    return [creature for creature, _ in found.values()]
