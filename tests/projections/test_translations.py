import re
from collections import Counter
from dataclasses import replace

import pytest
from babel.messages.pofile import read_po

from domain.catalogue import BUILT_IN, GAMES
from domain.messages import msg, plural
from domain.play.story import label
from projections.language import localize
from tests.support.sentences import ROOT, sentences

OWNERS = [None, *sorted(BUILT_IN)]


def japanese(game):
    files = (ROOT / (f"domain/games/{game}/locales" if game else "projections/locales/ja")).glob(
        "*.po"
    )
    catalogues = [read_po(file.read_text("utf-8").splitlines()) for file in files]
    messages = [each for catalogue in catalogues for each in catalogue if each.id]
    return [(m.id[0], m.string[0]) if m.pluralizable else (m.id, m.string) for m in messages]


@pytest.mark.parametrize("game", OWNERS)
def test_every_sentence_has_one_translation_and_none_is_left_over(game):
    translated = Counter(english for english, _ in japanese(game))
    assert translated.keys() == sentences(game) - (sentences(None) if game else set())
    assert [english for english, times in translated.items() if times > 1] == []


@pytest.mark.parametrize("game", OWNERS)
def test_a_translation_has_the_blanks_of_its_original(game):
    for english, translated in japanese(game):
        assert translated
        assert set(re.findall(r"{\w+}", translated)) == set(re.findall(r"{\w+}", english))


def test_a_count_takes_each_languages_plural():
    bands = [plural("{count} band", "{count} bands", count) for count in (0, 1, 2)]
    assert localize(bands, "en") == "0 bands, 1 band, 2 bands"
    assert localize(bands, "ja") == "武士団0個、武士団1個、武士団2個"


def test_a_games_words_are_translated_only_as_that_game_says(monkeypatch):
    hexagons, ours = GAMES["hex"], localize(msg("Place"), "ja")
    monkeypatch.setitem(GAMES, "mute", replace(hexagons, name="mute", label=None, translations={}))
    own = {"ja": {"Place": "置く"}}
    monkeypatch.setitem(GAMES, "own", replace(GAMES["mute"], name="own", translations=own))

    labels = [label(GAMES[name], {"type": "place", "cell": "c3"}) for name in ("mute", "own")]

    assert [localize(each, "ja") for each in labels] == ["Place：c3", "置く：c3"]
    assert localize(msg("Place"), "ja") == ours == "着順"
