"""Put sentences into the reader's language."""

from collections.abc import Sequence
from functools import cache
from gettext import NullTranslations
from importlib.resources import files
from io import BytesIO

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

from domain.catalogue import GAMES
from domain.messages import Message, SeatName

LANGUAGES = {"en": "English", "ja": "日本語"}


@cache
def _translations(language: str) -> NullTranslations:
    """Compile a language's catalogue in memory, so that no built file can fall behind."""
    folder = files(__package__) / "locales" / language
    catalog, compiled = Catalog(language), BytesIO()
    for package in filter(None, (rules.package for rules in GAMES.values())):
        for english, translated in package.translations.get(language, {}).items():
            catalog.add(english, translated)
    for file in folder.iterdir() if folder.is_dir() else ():
        for message in read_po(BytesIO(file.read_bytes())):
            if message.id:
                catalog.delete(message.id)  # Our translation overrides a package's.
                catalog[message.id] = message
    write_mo(compiled, catalog)
    return Translations(BytesIO(compiled.getvalue()))


def translate(text: str, language: str) -> str:
    return _translations(language).gettext(text)


def localize(words: object, language: str, names: Sequence[str] = ()) -> str:
    """Fill in a Message, or anything that may stand in one of its blanks. `names` is by seat."""
    match words:
        case Message(text, blanks, plural):
            filled = {key: localize(value, language, names) for key, value in blanks.items()}
            if plural and isinstance(count := blanks["count"], int):
                return _translations(language).ngettext(text, plural, count).format_map(filled)
            return translate(text, language).format_map(filled)
        case SeatName(seat):
            return names[seat]
        case list() | tuple():
            comma = "、" if language == "ja" else ", "
            return comma.join(localize(item, language, names) for item in words)
        case dict():
            return str(words.get(language) or words["en"])
    return str(words)
