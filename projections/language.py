"""Put sentences into the reader's language."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from domain.catalogue import GAMES
from domain.kit.translations import read_po_file
from domain.messages import Message, SeatName

LANGUAGES = {"en": "English", "ja": "日本語"}


@cache
def _translations(language: str) -> dict[str, str]:
    """Read a language's catalogue. Of two games that translate a sentence, the first wins."""
    folder, found = files(__package__) / "locales" / language, dict[str, str]()
    for game in reversed(GAMES.values()):
        found |= game.translations.get(language, {})
    for file in folder.iterdir() if folder.is_dir() else ():
        found |= read_po_file(file)  # Our translation overrides a game's.
    return found


def translate(text: str, language: str) -> str:
    return _translations(language).get(text, text)


def localize(words: object, language: str, names: Sequence[str] = ()) -> str:
    """Fill in a Message, or anything that may stand in one of its blanks. `names` is by seat."""
    match words:
        case Message(text, blanks, plural):
            filled = {key: localize(value, language, names) for key, value in blanks.items()}
            english = plural if plural and blanks["count"] != 1 else text  # Japanese has no plural.
            return _translations(language).get(text, english).format_map(filled)
        case SeatName(seat):
            return names[seat]
        case list() | tuple():
            comma = "、" if language == "ja" else ", "
            return comma.join(localize(item, language, names) for item in words)
        case dict():
            return str(words.get(language) or words["en"])
    return str(words)
