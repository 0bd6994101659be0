"""Whatever the file, its rows of text, each with the number that its author would look for."""

import csv
import html
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import NamedTuple

import charset_normalizer
import openpyxl
from openpyxl.utils.escape import unescape

from rulesets.refusal import Refusal

MAX_UNPACKED = 20 * 2**20
MAX_COLUMNS = 100
MAX_ROWS = 20_000
# Formatting a column can store this many empty rows.
_SHEET_LENGTH = 2**20 + MAX_ROWS
_SEPARATORS = "|,;\t"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
_TABLE_RULE = re.compile(r"[> \t]*+\|?[ \t]*+:?-++:?[ \t]*+\|[-:| \t]*+$")
_BAR = re.compile(r"(?<!\\)\|")
_MARKED = re.compile(r"(\*\*|__|[*_`])(?P<text>(?:(?!\1).)+)\1|\[(?P<link>[^]]+)\]\([^)]*\)")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ESCAPED = re.compile(r"\\([^\w\s])")


class Row(NamedTuple):
    place: str
    cells: list[str]


Sheet = Iterator[Row]


def file_sheets(data: bytes, is_header: Callable[[list[str]], bool]) -> Iterator[Sheet]:
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old .xls file, or has a password. Save it as .xlsx or CSV.")
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None:
        raise Refusal("That file is not text or a spreadsheet. Save it as .xlsx, or CSV in UTF-8.")
    return text_sheets(str(text), is_header)


def text_sheets(text: str, is_header: Callable[[list[str]], bool]) -> Iterator[Sheet]:
    """The separator is the one that makes a header of some line near the top."""
    if "\0" in text:
        raise Refusal("That file is not text or a spreadsheet.")
    lines = list(io.StringIO(text, newline=None))
    top = lines[:100]
    heading = (s for s in _SEPARATORS if any(is_header(x.split(s)[:MAX_COLUMNS]) for x in top))
    separator = next(heading, "|")
    if separator == "|" and any(map(_TABLE_RULE.match, lines[:MAX_ROWS])):
        return _markdown_tables(lines)
    return iter([_separated(lines, separator)])


def _quoted_well(lines: list[str], separator: str) -> bool:
    try:
        return bool(
            list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        )
    except csv.Error:
        return False


def _separated(lines: list[str], separator: str) -> Sheet:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, start = 1, 0
    try:
        for cells in rows:
            written, start = lines[start : rows.line_num], rows.line_num
            if '"' in written[0] and not _quoted_well(written, separator):
                if len(written) > 1:
                    raise csv.Error
                # A spreadsheet copies "Big" Tom as it is.
                cells = written[0].split("\t") if separator == "\t" else cells
            yield Row(f"Row {number}", cells)
            number += 1
    except csv.Error as error:
        raise Refusal(f"Row {number} cannot be read. Is a quotation mark left open?") from error


def _markdown_cell(cell: str) -> str:
    """Marks round the whole of it are formatting. Any others are the author's text."""
    cell = cell.strip()
    while len(cell) < 200 and (marked := _MARKED.fullmatch(cell)):
        cell = marked["text"] or marked["link"]
    return html.unescape(_ESCAPED.sub(r"\1", _BREAK.sub("\n", cell)))


def _markdown_tables(lines: list[str]) -> Iterator[Sheet]:
    """A Markdown parser would drop extra cells, and rows after a blank line, without a word."""
    if len(lines) > MAX_ROWS:
        raise Refusal(f"That file has more than {MAX_ROWS:,} lines.")
    tables: list[list[tuple[int, str]]] = [[]]
    for number, line in enumerate(lines, 1):
        if _TABLE_RULE.match(line):
            tables.append([tables[-1].pop()] if tables[-1] else [])
        elif "|" in line:
            tables[-1].append((number, line.lstrip("> \t").removeprefix("|")))
    for rows in tables:
        yield (
            Row(f"Row {number}", [*map(_markdown_cell, _BAR.split(line, MAX_COLUMNS))])
            for number, line in rows
        )


def _cells(values: tuple[object, ...]) -> list[str]:
    """Padded, since a sheet's rows end with their last value and a heading may be left blank."""
    texts = ("" if value is None else unescape(str(value)) for value in values[:MAX_COLUMNS])
    return [text.replace("\r", "") for text in texts] + [""] * (MAX_COLUMNS - len(values))


def _workbook(data: bytes) -> Iterator[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED:
                raise Refusal(f"That spreadsheet unpacks to more than {MAX_UNPACKED >> 20} MB.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        read, room, reach = [], MAX_ROWS, _SHEET_LENGTH
        for sheet in sheets:
            sheet.reset_dimensions()
            where = f"Sheet {sheet.title}, row" if len(sheets) > 1 else "Row"
            rows = []
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                reach -= 1
                if any(value is not None for value in values[:MAX_COLUMNS]):
                    room -= 1
                    rows.append(Row(f"{where} {number}", _cells(values)))
                if room < 0 or reach < 0:
                    raise Refusal(f"That spreadsheet has more than {MAX_ROWS:,} rows.")
            read.append(iter(rows))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever zip, zlib and XML raise.
        raise Refusal("That is not an .xlsx that can be read. Save it as .xlsx or CSV.") from error
    return iter(read)
