import re
from pathlib import Path

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[2]
SOURCES = [("**.py", "python"), ("**.html", "jinja2")]
CALLS = {"say": (1,), "Refusal": (2,), "_": (1,)}


def japanese():
    files = (ROOT / "projections/locales/ja").glob("*.po")
    catalogues = [read_po(file.read_text("utf-8").splitlines()) for file in files]
    return [(each.id, each.string) for catalogue in catalogues for each in catalogue if each.id]


def test_every_sentence_has_one_translation_and_none_is_left_over():
    said = {
        message
        for layer in ("domain", "projections", "service", "workers")
        for _, _, message, _, _ in extract_from_dir(
            ROOT / layer, SOURCES, {"**.html": {"silent": "false"}}, CALLS
        )
    }
    assert sorted(english for english, _ in japanese()) == sorted(said)


def test_a_translation_has_the_blanks_of_its_original():
    for english, translated in japanese():
        assert translated
        assert set(re.findall(r"{\w+}", translated)) == set(re.findall(r"{\w+}", english))
