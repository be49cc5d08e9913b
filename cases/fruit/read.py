"""Turn a list of fruits, as a person or a spreadsheet saved it, into the plain format.

The file holds titles, a count and a header, each optional, and then the fruits.
Faults are reported by the file's own line numbers.
"""

import csv
import re
import unicodedata
from dataclasses import dataclass

from board import Fruit, counted_rows
from input_rules import BadInput, check_count, check_fruits, process_stdin

NUMBER = re.compile(r"[+-]?[0-9]{1,15}(\.[0-9]*)?(e[+-]?[0-9]{1,2})?")
WORD = re.compile(r"[a-z]{2}|[^\W\da-z]")  # two Latin letters, or one of another script
PUNCTUATION = str.maketrans(";\t|、()[]−", ",,,,    -")


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def split_row(line: int, text: str) -> Row:
    # NFKC turns full-width digits, commas and blanks into the ordinary ones.
    text = unicodedata.normalize("NFKC", text).translate(PUNCTUATION).lower()
    try:
        row = Row(line, [cell.strip() for cell in next(csv.reader([text], skipinitialspace=True))])
    except csv.Error as error:
        raise BadInput(line, str(error)) from error
    # A lone cell is split at its blanks, unless it is a title such as `board 3`.
    words = row.filled[0].split() if len(row.filled) == 1 else []
    spaced = Row(line, words)
    return spaced if len(words) > 1 and (is_header(spaced) or not WORD.search(words[0])) else row


def integer(row: Row, cell: str) -> int:
    if not (NUMBER.fullmatch(cell) and float(cell).is_integer()):
        raise BadInput(row.line, f"expected a whole number, found {cell[:40]!r}")
    return int(float(cell))


def is_count(row: Row) -> bool:
    return len(row.filled) == 1 and bool(NUMBER.fullmatch(row.filled[0]))


def is_header(row: Row) -> bool:
    return "x" in row.cells and "y" in row.cells


def starts_fruits(row: Row, above: list[Row]) -> bool:
    """Whether the row was meant as a fruit. A slip such as `3,o` must be refused, not taken for a title."""
    if is_count(row):
        return any(map(is_count, above)) or (any(map(is_header, above)) and not row.cells[0])
    if any(map(is_header, above)):
        return True
    return 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in row.filled) >= len(row.filled)


def fruit_in(row: Row, header: Row | None) -> Fruit:
    """The two filled cells; or, under a header that names x and y, the cells in those columns."""
    names = header.filled if header else ["x", "y"]
    if header and len(row.cells) == len(header.cells) and len(row.filled) != len(names):
        cell_of = dict(zip(header.cells, row.cells, strict=True))
    elif len(row.filled) == len(names):
        cell_of = dict(zip(names, row.filled, strict=True))
    else:
        found = ", ".join(row.filled)[:40]
        raise BadInput(row.line, f"expected the cells {', '.join(names)}; found {found!r}")
    return integer(row, cell_of["x"]), integer(row, cell_of["y"])


def split_preamble(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The count and header above the first fruit, and the rows from there on."""
    above: list[Row] = []
    for i, row in enumerate(rows):
        if starts_fruits(row, above):
            return above, rows[i:]
        if is_count(row) or is_header(row):
            above.append(row)
    raise BadInput(1, "found no fruit: expected UTF-8 text with a row x,y for each")


def read(text: str) -> list[Fruit]:
    rows = [split_row(line, row) for line, row in enumerate(re.split(r"\r\n?|\n", text), start=1)]
    preamble, fruit_rows = split_preamble([row for row in rows if row.filled])
    header = next(filter(is_header, preamble), None)
    fruit_on_line = {row.line: fruit_in(row, header) for row in fruit_rows}
    for row in filter(is_count, preamble):
        check_count(row.line, integer(row, row.filled[0]), len(fruit_on_line))
    check_fruits(fruit_on_line)
    return list(fruit_on_line.values())


if __name__ == "__main__":
    process_stdin(lambda text: print(counted_rows(read(text))))
