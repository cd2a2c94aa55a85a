"""A game with many words keeps their translations in gettext files."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO

from babel.messages.pofile import read_po


def read_translations(package: str) -> dict[str, dict[str, str]]:
    """Read each `locales/LANGUAGE.po` in a package's folder."""
    found = (files(package) / "locales").iterdir()
    return {file.name.removesuffix(".po"): read_po_file(file) for file in found}


def read_po_file(file: Traversable) -> dict[str, str]:
    """Return translations by English sentence. A `plural` is found by its singular."""
    messages = (each for each in read_po(BytesIO(file.read_bytes())) if each.id)
    return {_first(each.id): _first(each.string or "") for each in messages}


def _first(forms: str | tuple[str, ...] | list[str]) -> str:
    return forms if isinstance(forms, str) else forms[0]
