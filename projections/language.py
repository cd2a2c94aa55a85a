"""Putting sentences into the reader's language."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from babel.messages.pofile import read_po

from domain.words import Say, Who

LANGUAGES = {"en": "English", "ja": "日本語"}


@cache
def _translations(language: str) -> Mapping[str, str]:
    # Read as source, so that there is no compiled copy to build or to fall behind.
    folder = files(__package__) / "locales" / language
    translations: dict[str, str] = {}
    for file in folder.iterdir() if folder.is_dir() else ():
        with file.open("rb") as source:
            translations |= {str(each.id): str(each.string) for each in read_po(source) if each.id}
    return translations


def translate(text: str, language: str) -> str:
    return _translations(language).get(text, text)


def speak(words: object, language: str, names: Sequence[str] = ()) -> str:
    """Fill in a Say, or anything that may stand in one of its blanks. `names` is by seat."""
    match words:
        case Say(text, blanks):
            filled = {key: speak(value, language, names) for key, value in blanks.items()}
            return translate(text, language).format_map(filled)
        case Who(seat):
            return names[seat]
        case list() | tuple():
            comma = "、" if language == "ja" else ", "
            return comma.join(speak(item, language, names) for item in words)
        case dict():
            return str(words.get(language) or words["en"])
    return str(words)
