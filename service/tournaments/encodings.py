"""The text of a file that doesn't say how it was saved.

A roster may hold only two bytes that aren't ASCII, which is too few for a statistical detector.
The evidence here is which reading spells things as people do.
"""

import codecs
import re

import regex

from domain.messages import Refusal, msg
from service.tournaments.sheets import fault

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16's, with which it begins
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# As in browsers, the narrow standards stand for what Windows really writes.
_LABELS = {
    **dict.fromkeys(("shiftjis", "sjis", "xsjis", "windows31j", "ms932", "cp932"), "cp932"),
    **dict.fromkeys(("latin1", "iso88591", "ascii", "usascii"), "cp1252"),
    **{f"{maker}{n}": f"cp{n}" for maker in ("cp", "windows") for n in range(1250, 1259)},
    **{name: name for name in ("utf8", "utf16", "gbk", "big5", "macintosh", "macroman")},
    "utf16le": "utf-16-le",
    "utf16be": "utf-16-be",
    "eucjp": "euc_jp",
    "euckr": "cp949",
}
_UNLIKELY = {
    "cp1252": regex.compile(
        r"""[ƒ‚†‡ˆ‰˜¤¦¨¬¯¸¶]
        | \p{Ll}[À-ÞŠŒŽŸ] | \p{Lu}[À-ÞŠŒŽŸ]\p{Ll} | [À-ÞŠŒŽŸ]\p{Lu}\p{Ll} | [À-ÿŠŒŽŸšœž]{4}
        | (?<!\p{L})[šœžß][^a-zà-ÿ] | Ÿ
        | \p{L}[“”„•‹›«»¡¿™©®°]\p{L} | [ŠŒŽšœž][^\p{L} .'’-]
        | [¢£¥§±²³µ¹¼½¾×÷‹›•][^\d ] | \p{L}[¢£¥§±¹¼½¾×÷‹›]
        | (?<![\p{L}\d])[–—”][^ \d] | [¡-¿–-›]{2} | [¡-¿–-›][@\[-`{-~]
        | ^[‘“][^’”“]*$ | ^’[^a-z] | ^´ | ^[ŠŒŽ][A-Z][^A-Z .]
        """,
        regex.VERBOSE,
    ),
    "cp932": regex.compile(
        r"""[\p{Co}\x80] | [a-z][\p{Han}｡-ﾟ] | [\p{Han}｡-ﾟ][a-z] | [A-Z][\p{Han}｡-ﾟ]+[A-Z]
        | (?<![｡-ﾟ])[｡-ﾟ](?![｡-ﾟ]) | \p{Han}[｡-ﾟ] | [｡-ﾟ]\p{Han} | ^[A-Z]+\p{Han}$
        """,
        regex.VERBOSE,
    ),
}


def decode(file: bytes, label: str | None = None) -> str:
    """A byte-order mark is believed first, then the sender's label, then the bytes."""
    if file.startswith(_WORKBOOKS):
        raise Refusal("invalid_request", "This is a workbook. Save it as CSV, and send that.")
    for mark, encoding in _MARKS.items():
        if file.startswith(mark):
            return _read(file.removeprefix(mark), encoding)
    named = _known(label) if label else None
    if named == "utf16" or (not named and b"\0" in file):
        wide = max(("utf-16-le", "utf-16-be"), key=lambda each: _breaks(file, each))
        if named or _breaks(file, wide):
            return _read(file, wide)
    if named or _fits(file, "utf-8"):
        return _read(file, named or "utf-8")
    return _legacy(file)


def _known(label: str) -> str:
    if found := _LABELS.get(re.sub(r"[-_ ]", "", label.lower())):
        return found
    raise Refusal(
        "invalid_request",
        "That encoding is unknown. Try utf-8, utf-16, windows-1252 or shift_jis.",
    ).with_facts(field="encoding")


def _legacy(file: bytes) -> str:
    cells = [cell for cell in re.finditer(rb'[^,;\t\r\n"]+', file) if not cell[0].isascii()]
    in_utf8 = [_fits(cell[0], "utf-8") for cell in cells]
    if 2 * sum(in_utf8) >= len(cells):  # pasted together from two files
        return _read(file, "utf-8")
    doubts = {
        encoding: [cell for cell in cells if unlikely.search(cell[0].decode(encoding).strip())]
        for encoding, unlikely in _UNLIKELY.items()
        if _fits(file, encoding)
    }
    fewest = min(map(len, doubts.values()), default=0)
    best = [encoding for encoding, found in doubts.items() if len(found) == fewest]
    if len(best) == 1 and 2 * fewest <= len(cells):
        return _read(file, best[0])
    first = doubts[best[0]][0] if fewest else cells[0]
    raise fault(
        _row_after(file[: first.start()].decode("latin-1")),
        msg("The encoding can’t be told. Save the file as CSV UTF-8, or name its encoding."),
    )


def _breaks(file: bytes, encoding: str) -> int:
    return len(re.findall(r"[\r\n\t,;]", file.decode(encoding, "ignore")))


def _fits(file: bytes, encoding: str) -> bool:
    try:
        file.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _read(file: bytes, encoding: str) -> str:
    try:
        return file.decode(encoding)
    except UnicodeDecodeError as error:
        raise fault(
            _row_after(file[: error.start].decode(encoding, "ignore")),
            msg("This is not {encoding} text. Save the file as CSV UTF-8.", encoding=encoding),
        ) from None


def _row_after(text: str) -> int:
    """As a spreadsheet counts: not a `sep=` line, nor a line break within a cell."""
    unquoted = re.sub(r'(?<![^,;\t\r\n])"(?:[^"]|"")*"?', "", text)
    return len(re.findall(r"\r\n?|\n", unquoted)) + (not text.lower().startswith("sep="))
