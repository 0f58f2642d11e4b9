"""Delimited text and workbooks, as rows of text cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from stream.feeds.content import ENCODING_ADVICE, check_expansion, first_undecoded
from stream.feeds.faults import Unreadable

ROWS = 200_000
COLUMNS = 256
CELLS = 5_000_000

_DELIMITERS = "\t;|,"  # rarest in prose first, to win a tie
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 200
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]{0,200}?\br="([A-Z]{1,3})(\d{1,9})"[^<>]{0,200}?(?<!/)>')


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Without empty cells at the end, so a blank row has none."""
    raw: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Grid(NamedTuple):
    rows: list[Row]
    delimiter: str | None = None


def delimited(text: str, is_heading: Callable[[str], bool]) -> Grid:
    if (undecoded := first_undecoded(text)) is not None:
        raise Unreadable(f"the text is not UTF-8 or UTF-16; {ENCODING_ADVICE}", text.count("\n", 0, undecoded) + 1)
    if "\0" in text:
        raise Unreadable("there is a NUL character, which no text table has", text.count("\n", 0, text.index("\0")) + 1)
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fit(text[:_SAMPLE_CHARACTERS], delimiter, is_heading))
    try:
        return Grid(list(_rows(text, delimiter, quoted=True)), delimiter)
    except Unreadable:
        if '\\"' in text:  # some programs write \" for a quotation mark inside a cell
            return Grid(list(_rows(text.replace('\\"', '""'), delimiter, quoted=True)), delimiter)
        if delimiter == "\t":  # in plain TSV a quotation mark is text
            return Grid(list(_rows(text, delimiter, quoted=False)), delimiter)
        raise


def _fit(sample: str, delimiter: str, is_heading: Callable[[str], bool]) -> tuple[int, int]:
    """How many rows the delimiter gives one width, and how many headings it sets free."""
    try:
        rows = list(islice(csv.reader(StringIO(sample, newline=""), delimiter=delimiter), _SAMPLE_ROWS))
    except csv.Error:
        return 0, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    headings = max((sum(map(is_heading, row[:COLUMNS])) for row in rows[:20]), default=0)
    return min(headings, 2), max(widths.values(), default=0)


def _rows(text: str, delimiter: str, quoted: bool) -> Iterator[Row]:
    if quoted:  # spaces around a quoted cell are no fault
        edge = rf"[{delimiter}\r\n]"
        text = re.sub(rf'(?:(?<={edge})|\A)[ \xa0]*+("(?:[^"]|"")*+")[ \xa0]*+(?={edge}|\Z)', r"\1", text)
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,  # or an unclosed quotation mark would swallow the rows after it
    )
    line, cells = 1, 0
    try:
        for raw in reader:
            cells += len(raw)
            _check_size(line, len(raw), cells)
            yield _row(line, raw)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(f"a quotation mark is not closed, or not doubled inside a cell ({error})", line) from error


def sheets(raw: bytes) -> dict[str, Grid]:
    try:
        if raw.startswith(b"PK"):
            _check_archive(raw)
        workbook = CalamineWorkbook.from_filelike(BytesIO(raw))
        values = {name: workbook.get_sheet_by_name(name).to_python(False) for name in workbook.sheet_names}
    except (Unreadable, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in the Rust reader is no `Exception`
        raise Unreadable(f"the workbook is damaged, protected by a password, or not a spreadsheet ({error})") from error
    grids = {}
    for name, rows in values.items():
        _check_size(len(rows), 0, 0)
        grids[name] = Grid([_row(line, [_text(v) for v in row[:COLUMNS]]) for line, row in enumerate(rows, 1)])
    return grids


def _check_archive(raw: bytes) -> None:
    """The reader lays a sheet out in full, so one stray cell far away would take all the memory."""
    with ZipFile(BytesIO(raw)) as archive:
        check_expansion(sum(member.file_size for member in archive.infolist()), len(raw))
        for name in archive.namelist():
            rows = columns = 0
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(cell[1])))
                rows, columns = max(rows, int(cell[2])), max(columns, column)
            _check_size(rows, columns, rows * columns)


def _check_size(rows: int, columns: int, cells: int) -> None:
    if rows > ROWS or columns > COLUMNS or cells > CELLS:
        raise Unreadable(f"the table is over the limit of {ROWS:,} rows, {COLUMNS} columns or {CELLS:,} cells", rows)


def _row(line: int, raw: list[str]) -> Row:
    cells = [" ".join(cell.split()) for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, cells, raw)


def _text(value: object) -> str:
    """A cell as it was typed."""
    match value:
        case float() if value.is_integer():
            return str(int(value))
        case datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case date() | time():
            return value.isoformat()
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
