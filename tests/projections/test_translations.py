import re

from babel.messages.pofile import read_po

from tests.support.sentences import ROOT, sentences


def japanese():
    files = (ROOT / "projections/locales/ja").glob("*.po")
    catalogues = [read_po(file.read_text("utf-8").splitlines()) for file in files]
    return [(each.id, each.string) for catalogue in catalogues for each in catalogue if each.id]


def test_every_sentence_has_one_translation_and_none_is_left_over():
    assert sorted(english for english, _ in japanese()) == sorted(sentences())


def test_a_translation_has_the_blanks_of_its_original():
    for english, translated in japanese():
        assert translated
        assert set(re.findall(r"{\w+}", translated)) == set(re.findall(r"{\w+}", english))
