"""Whatever the file, its rows of text, each with the number that its author would look for."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import charset_normalizer
import openpyxl
from markdown_it import MarkdownIt

from rulesets.refusal import Refusal

MAX_UNPACKED = 20 * 2**20
MAX_COLUMNS = 100
MAX_ROWS = 20_000
_SEPARATORS = ",;\t|"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
_TABLE_RULE = re.compile(r"^[ \t]*\|?[ \t]*:?-+:?[ \t]*\|[-:| \t]*\r?$", re.MULTILINE)
_MARKDOWN = MarkdownIt("js-default")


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
    for separator in _SEPARATORS:
        if separator == "|" and _TABLE_RULE.search(text):
            yield from _markdown_tables(text)
            return
        lines = islice(io.StringIO(text, newline=None), 100)
        if any(is_header(line.split(separator)[:MAX_COLUMNS]) for line in lines):
            yield _separated(text, separator)
            return


def _separated(text: str, separator: str) -> Sheet:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            yield Row(f"Row {number}", cells)
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} cannot be read. Is a quotation mark left open?") from error


def _markdown_tables(text: str) -> Iterator[Sheet]:
    if text.count("\n") > MAX_ROWS:
        raise Refusal(f"That file has more than {MAX_ROWS:,} lines.")
    rows: list[Row] = []
    for token in _MARKDOWN.parse(text):
        if token.type == "table_open":
            rows = []
        elif token.type == "tr_open" and token.map:
            rows.append(Row(f"Row {token.map[0] + 1}", []))
        elif token.type == "inline" and rows:
            rows[-1].cells.append("".join(child.content for child in token.children or ()))
        elif token.type == "table_close":
            yield iter(rows)
            rows = []


def _workbook(data: bytes) -> Iterator[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED:
                raise Refusal(f"That spreadsheet unpacks to more than {MAX_UNPACKED >> 20} MB.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        read, room = [], MAX_ROWS
        for sheet in sheets:
            sheet.reset_dimensions()
            where = f"Sheet {sheet.title}, row" if len(sheets) > 1 else "Row"
            rows = []
            for number, values in enumerate(islice(sheet.iter_rows(values_only=True), room + 1), 1):
                cells = ["" if value is None else str(value) for value in values[:MAX_COLUMNS]]
                rows.append(Row(f"{where} {number}", cells))
            if (room := room - len(rows)) < 0:
                raise Refusal(f"That spreadsheet has more than {MAX_ROWS:,} rows.")
            # A sheet's rows end with their last value, and a heading may be left blank.
            read.append(
                iter([Row(r.place, r.cells + [""] * (MAX_COLUMNS - len(r.cells))) for r in rows])
            )
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever zip, zlib and XML raise.
        raise Refusal("That is not an .xlsx that can be read. Save it as .xlsx or CSV.") from error
    return iter(read)
