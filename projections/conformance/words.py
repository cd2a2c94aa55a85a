"""Check that a game's messages can be said in each of its languages."""

import re
from collections.abc import Iterator

from domain.kit.game import AnyGame
from domain.messages import Message
from projections.language import LANGUAGES, is_translated, localize

_BLANK = re.compile(r"{(\w+)")


def require_speakable(rules: AnyGame, words: object, seats: int = 0) -> None:
    for message in _messages_in(words):
        text = message.text
        missing = {*_BLANK.findall(text)} - message.blanks.keys()
        assert not missing, f"{text!r} is given no value for {{{min(missing)}}}"
        for language in (
            rules.translations if re.search("[a-zA-Z]", re.sub(r"{\w+}", "", text)) else ()
        ):
            assert is_translated(text, language, rules.name), (
                f"{text!r} has no {language!r} translation"
            )
    for language in LANGUAGES:
        localize(words, language, names(seats))


def require_sound_translations(rules: AnyGame) -> None:
    for language, translations in rules.translations.items():
        assert language in LANGUAGES, f"translations has the language {language!r}"
        for english, translated in translations.items():
            strange = {*_BLANK.findall(translated)} - {*_BLANK.findall(english), "count"}
            assert not strange, f"the {language!r} for {english!r} has a blank {{{min(strange)}}}"


def names(seats: int) -> list[str]:
    return [f"Player {seat}" for seat in range(seats)]


def _messages_in(words: object) -> Iterator[Message]:
    if isinstance(words, Message):
        yield words
        yield from _messages_in([*words.blanks.values()])
    elif isinstance(words, list | tuple):
        for each in words:
            yield from _messages_in(each)
