"""CSV and its kin: any of the usual separators, with or without quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from kg.errors import SourceError
from kg.sources.format import Format, Reading, Source
from kg.sources.limits import RECORD_SIZE
from kg.sources.tables.headers import Columns, user_columns
from kg.sources.tables.sheet import ROWS_ABOVE_HEADER, Row, filled_rows, find_header, read_sheet

MOST_BROKEN = 1000

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'\s*"?sep=([^\n"])"?[,;\t]*\n', re.I)
_LINES_IN_A_ROW = 20_000
_HEAD = 2**16


def _read(source: Source) -> Reading:
    columns = user_columns(source.columns)
    text = source.text().replace("\x00", "").replace("\ufeff", "")
    separator, width = _shape(text[:_HEAD], columns)
    # EBSCO writes ="0123" so that spreadsheets keep it as text.
    text = re.sub(rf'(?<={re.escape(separator)})=(?="[^"\n]+"(?:{re.escape(separator)}|\n))', "", text)
    return read_sheet(filled_rows(_rows(text, separator, width)), columns)


def _shape(head: str, columns: Columns) -> tuple[str, int]:
    """The separator that makes the best header, and that header's width; else the one that makes the widest row."""
    declared = _DECLARED.match(head)
    shapes = []
    for separator in declared[1] if declared else _SEPARATORS:
        top = _top(head, separator)
        header = find_header(top, columns)
        width = len(header.layout.headers) if header else 0
        widest = max((len(row.cells) for row in top[:1]), default=0)
        shapes.append(((len(header.layout.fields) if header else 0, widest), separator, width))
    return max(shapes, key=lambda shape: shape[0])[1:]


def _top(head: str, separator: str) -> list[Row]:
    csv.field_size_limit(RECORD_SIZE)
    reader = csv.reader(head.splitlines(keepends=True), delimiter=separator, skipinitialspace=True)
    return list(islice(filled_rows(Row(reader.line_num, cells) for cells in reader), ROWS_ABOVE_HEADER))


def _rows(text: str, separator: str, width: int) -> Iterator[Row]:
    """A row with a stray or unclosed quote is read again as one line, so that it cannot swallow those after it."""
    lines = [line + "\n" for line in text.split("\n")]
    start = broken = 0
    whole: Counter[int] = Counter()
    while start < len(lines):
        coming = (lines[place] for place in range(start, min(len(lines), start + _LINES_IN_A_ROW)))
        reader = csv.reader(coming, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row, length = Row(start + 1, next(reader)), reader.line_num
        except csv.Error:
            if (
                reader.line_num > 1
                and start + reader.line_num == len(lines)
                and _is_unfinished(lines[start:], separator, width)
            ):
                raise _cut_off(start + 1) from None
            row, length = _leniently(lines[start], start + 1, separator, width), 1
            broken += bool(row.fault)
        if broken > MOST_BROKEN:
            raise SourceError(f"more than {MOST_BROKEN:,} rows have a stray quote; save the table again as CSV")
        start += length
        is_last = start == len(lines) and not text.endswith("\n")
        if is_last and (row.fault or (1 < len(row.cells) < width and whole[width] > 1 and len(whole) == 1)):
            raise _cut_off(row.line)
        if len(row.cells) >= width or (whole and len(row.cells) > 1):
            whole[min(width, len(row.cells))] += 1
        yield _checked(row, width, separator)


def _is_unfinished(lines: Sequence[str], separator: str, width: int) -> bool:
    """The quote that is open at the end of the file is followed by nothing that looks like another row."""
    return not any(line.count(separator) >= width - 1 for line in lines[1:])


def _cut_off(line: int) -> SourceError:
    return SourceError(f"it is cut off inside the row of line {line:,}, and the rest is lost; export it again")


def _leniently(line: str, number: int, separator: str, width: int) -> Row:
    plain = line.rstrip("\n").split(separator)
    quoted = next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True))
    between_quotes = line.strip()[1:-1].split(f'"{separator}"') if line.startswith('"') else []
    for cells in (between_quotes, plain, quoted) if separator == "\t" else (between_quotes, quoted, plain):
        is_closed = cells is not quoted or line.count('"') % 2 == 0
        if is_closed and (len(cells) == width or (len(cells) == width + 1 and not cells[-1])):
            return Row(number, cells)
    return Row(number, quoted, 'a quote in this row is not closed, or not doubled; write a quote within a cell as ""')


def _checked(row: Row, width: int, separator: str) -> Row:
    """With cells beyond the header's, nobody can tell which belongs where."""
    if width and any(map(str.strip, row.cells[width:])) and not find_header([row], ()):
        fault = (
            f"it has {len(row.cells)} cells and the header {width}; put quotes around a cell that holds {separator!r}"
        )
        return row._replace(fault=row.fault or fault)
    return row


def _has_header(head: str) -> bool:
    """A line of prose or code may list field names too, but no rows follow it."""
    head = head.replace("\x00", "")
    separator, width = _shape(head, ())
    top = _top(head, separator) if width else []
    below = top[header.place + 1 :] if (header := find_header(top, ())) else []
    below = below[:-1] if len(head) > _HEAD // 4 else below  # The head may end within it.
    return width > 0 and 3 * sum(2 * len(row.cells) > width for row in below) >= len(below)


def _is_table(head: str) -> bool:
    """Its header may be the user's own. Three rows have the same number of cells, the first all short."""
    for separator in _SEPARATORS:
        rows = [row.cells for row in _top(head.replace("\x00", ""), separator) if len(row.filled) > 1][:4]
        is_even = len(rows) > 1 and len({len(cells) for cells in rows[:3]}) == 1
        if is_even and all(len(cell) < 60 for cell in rows[0]):
            return not head.lstrip().startswith(("<", "{", "[", "@", "%PDF"))
    return False


FORMAT = Format("CSV", _has_header, _read)
OTHER_TABLE = Format("CSV with unknown headers", _is_table, _read)
