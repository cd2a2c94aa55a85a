"""Put sentences into the reader's language."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from domain.catalogue import GAMES
from domain.kit.translations import read_po_file
from domain.messages import Message, SeatName

LANGUAGES = {"en": "English", "ja": "日本語"}


@cache
def _ours(language: str) -> dict[str, str]:
    folder = files(__package__) / "locales" / language
    catalogues = map(read_po_file, folder.iterdir() if folder.is_dir() else ())
    return {english: words for each in catalogues for english, words in each.items()}


@cache
def _translations(language: str, game: str = "") -> dict[str, str]:
    """Return a game's translations over ours, or with no game, ours over those of all games."""
    if game:
        own = GAMES[game].translations.get(language)
        return _ours(language) | dict(own) if own else {}
    theirs = (each.translations.get(language, {}) for each in reversed(GAMES.values()))
    return {
        english: words for each in (*theirs, _ours(language)) for english, words in each.items()
    }


def translate(text: str, language: str) -> str:
    return _translations(language).get(text, text)


def is_translated(text: str, language: str, game: str) -> bool:
    return text in _translations(language, game)


def localize(words: object, language: str, names: Sequence[str] = (), game: str = "") -> str:
    """Fill in a Message, or anything that may stand in one of its blanks. `names` is by seat."""
    match words:
        case Message(text, blanks, plural, owner):
            game = owner or game
            filled = {key: localize(value, language, names, game) for key, value in blanks.items()}
            english = plural if plural and blanks["count"] != 1 else text  # Japanese has no plural.
            return _translations(language, game).get(text, english).format_map(filled)
        case SeatName(seat):
            return names[seat]
        case list() | tuple():
            comma = "、" if language == "ja" else ", "
            return comma.join(localize(item, language, names, game) for item in words)
        case dict():
            return str(words.get(language) or words["en"])
    return str(words)
