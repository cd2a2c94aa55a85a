"""Find what calamine doesn't tell of a workbook: hidden rows, merged cells and sprawling sheets.

calamine sets aside memory for every cell up to a sheet's furthest one, and aborts if there is too
little. So a sheet that sprawls is cut down to its top here, before calamine sees it.
"""

import io
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat
from zipfile import ZipFile

MOST_CELLS = 1_500_000  # Cells are counted from A1 to a sheet's furthest row and column.
TOP_ROWS, TOP_COLUMNS = 100, 50  # What is left of a sheet that is cut is enough to find a header.

_ROWS_REPEATED, _COLUMNS_REPEATED = "table:number-rows-repeated", "table:number-columns-repeated"


@dataclass
class Outline:
    """An outline holds a sheet's hidden rows and merged cells. Rows and columns count from 0."""

    hidden: list[range] = field(default_factory=list)
    merged: list[tuple[range, int]] = field(default_factory=list)  # Each is rows and a column.
    cut: bool = False


def outlined(file: bytes) -> tuple[bytes, dict[str, Outline]]:
    """Return an .xlsx or .ods file with its sprawling sheets cut, and each sheet's outline."""
    with ZipFile(io.BytesIO(file)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    outlines = _of_ods(parts) if "content.xml" in parts else _of_xlsx(parts)
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue(), outlines


def _of_xlsx(parts: dict[str, bytes]) -> dict[str, Outline]:
    """Outline each sheet, and replace the part of any that is cut."""
    paths = {name.lower().replace("\\", "/"): name for name in parts}
    links = _named(_parse(parts[paths["xl/_rels/workbook.xml.rels"]]).iter(), "Relationship")
    targets = {link.attrib["Id"]: link.attrib["Target"].lower() for link in links}
    outlines = {}
    for sheet in _named(_parse(parts[paths["xl/workbook.xml"]]).iter(), "sheet"):
        link = next(value for key, value in sheet.items() if key.endswith(":id"))
        target = posixpath.normpath(posixpath.join("/xl", targets.get(link, "")))[1:]
        if path := paths.get(target) or paths.get(target.removeprefix("xl/")):
            root = _parse(parts[path])
            outlines[sheet.attrib["name"]] = outline = _of_worksheet(root)
            if outline.cut:
                parts[path] = tostring(root, encoding="utf-8")
    return outlines


def _of_worksheet(root: Element) -> Outline:
    outline, number, height, width = Outline(), -1, 0, 0
    near: dict[Element, int] = {}  # It counts each row's cells that lie within the sheet's top.
    for row in _named(root.iter(), "row"):
        number, column, near[row] = int(row.get("r", number + 2)) - 1, -1, 0
        if row.get("hidden") in ("1", "true"):
            outline.hidden.append(range(number, number + 1))
        for cell in row:
            column = _cell_at(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            near[row] += number < TOP_ROWS and column < TOP_COLUMNS
            if len(cell):
                height, width = max(height, number + 1), max(width, column + 1)
    for merge in _named(root.iter(), "mergeCell"):
        corners = [*map(_cell_at, merge.attrib["ref"].split(":"))]
        outline.merged.append((range(corners[0][0], corners[-1][0] + 1), corners[0][1]))
    outline.cut = height * width > MOST_CELLS
    for row, kept in near.items() if outline.cut else ():
        del row[kept:]
    return outline


def _of_ods(parts: dict[str, bytes]) -> dict[str, Outline]:
    """Outline each sheet, and replace the content if any is cut."""
    root = _parse(parts["content.xml"])
    outlines = {each.get("table:name", ""): _of_table(each) for each in root.iter("table:table")}
    if any(each.cut for each in outlines.values()):
        parts["content.xml"] = tostring(root, encoding="utf-8")
    return outlines


def _of_table(table: Element) -> Outline:
    outline, height, width = Outline(), 0, 0
    rows = list(_repeated(table.iter("table:table-row"), _ROWS_REPEATED))
    for row, numbers in rows:
        if row.get("table:visibility", "visible") != "visible":
            outline.hidden.append(numbers)
        for cell, columns in _repeated(row, _COLUMNS_REPEATED):
            if spanned := cell.get("table:number-rows-spanned"):
                outline.merged.append((range(numbers[0], numbers[0] + int(spanned)), columns[0]))
            if len(cell) or "office:value-type" in cell.attrib:
                height, width = numbers.stop, max(width, columns.stop)
    outline.cut = height * width > MOST_CELLS
    for row, numbers in rows if outline.cut else ():
        row.set(_ROWS_REPEATED, str(len(numbers[: max(1, TOP_ROWS - numbers[0])])))
        cells = _repeated(row, _COLUMNS_REPEATED)
        row[:] = [cell for cell, at in cells if numbers[0] < TOP_ROWS and at.stop <= TOP_COLUMNS]
    return outline


def _repeated(elements: Iterable[Element], count: str) -> Iterator[tuple[Element, range]]:
    """Yield each row or cell of an ODS file with the numbers of all those that it stands for."""
    numbers = range(0)
    for element in elements:
        numbers = range(numbers.stop, numbers.stop + int(element.get(count, 1)))
        yield element, numbers


def _cell_at(reference: str) -> tuple[int, int]:
    """Return the row and the column of a reference such as B7."""
    letters, digits = re.findall("[A-Z]+|[0-9]+", reference.upper())
    column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters)))
    return int(digits) - 1, column - 1


def _named(elements: Iterable[Element], name: str) -> Iterator[Element]:
    return (each for each in elements if each.tag.rpartition(":")[2] == name)


def _parse(xml: bytes) -> Element:
    """Parse XML with its prefixes left as they are written, since calamine goes by those."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(xml, True)
    return builder.close()
