"""A name may be in any script, but it must not pass for another player's."""

import unicodedata
from functools import cache

import regex

from domain.messages import Refusal, invalid, msg
from projections.language import LANGUAGES, localize
from projections.names import BOT_LEVELS, ERASED

LONGEST = 40
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")
_UNFIT = regex.compile(r"[\p{Cc}\p{Co}\p{Cs}\p{Bidi_Control}]")
_SEPARATOR = regex.compile(r"[\p{P}\p{Z}]")
_FILLER = regex.compile(r"[\p{M}\p{Z}\p{Pc}\p{Pd}\p{Po}]")
# Either bracket counts on either side, since right-to-left text mirrors them.
_BRACKET = r"[\p{Ps}\p{Pe}<>\u228f\u2290\u239b-\u23ad]"
_BOT_MARK = regex.compile(rf"{_BRACKET}bot({_BRACKET}|$)")
_CAPITAL = regex.compile(r"(?![A-Z])\p{Lu}")
_SECOND_DOT = regex.compile(r"(?<=[ij])\u0307+")
# Unicode likens several small Cyrillic and Greek letters to these, and stops there.
_SMALL_CAPITALS = str.maketrans(
    {"\u0299": "b", "\u029c": "h", "\u0138": "k", "\u028d": "rn", "\u1d1b": "t"}
)


def tidy(name: str, field: str = "name", longest: int = LONGEST) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if _UNFIT.search(name):
        raise invalid(field, msg("A name can't hold control characters."))
    if not _INVISIBLE.sub("", name).strip() or len(name) > longest:
        raise invalid(field, msg("A name has 1 to {longest} visible characters.", longest=longest))
    return name


def tidy_lines(text: str, field: str) -> str:
    lines = [" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines()]
    if any(map(_UNFIT.search, lines)):
        raise invalid(field, msg("This can’t hold control characters."))
    return "\n".join(lines).strip()


def plain(name: str) -> str:
    """Return a name with its case, width, spacing and invisible characters evened out."""
    return _bare(name).casefold()


def alphabetical(name: str) -> str:
    """Return a sort key that ignores accents, so that Émile stands among the Es."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def looks(name: str) -> list[str]:
    """Return what a name looks like, as typed and in lower case. Two names may share no look.

    It takes both: "Ian" looks like "lan" as typed, and like "ian" in lower case. A Greek capital
    may look Latin where its small letter does not, so it is also lowered as the Latin one.
    """
    bare = _bare(name)
    latin = _CAPITAL.sub(lambda letter: _skeleton(letter[0]).replace("l", "i"), bare)
    return sorted({_skeleton(bare), _skeleton(bare.casefold()), _skeleton(latin.casefold())})


def alike(one: str, other: str) -> bool:
    """Return whether two names read the same, if spaces and punctuation are passed over."""
    first, second = (
        {_SEPARATOR.sub("", look) or look for look in looks(name)} for name in (one, other)
    )
    return bool(first & second)


def reserved(name: str) -> bool:
    """Return whether a name passes for the label of a bot, an erased player or a free seat."""
    return any(look.replace(" ", "") in _reserved_looks() for look in looks(name))


def without_bot_mark(name: str) -> str:
    """Return the name, or refuse it if it holds anything like a bot's “[BOT]” mark."""
    if any(_BOT_MARK.search(_FILLER.sub("", look)) for look in looks(name)):
        raise Refusal(
            "name_taken",
            "A name can’t hold “[BOT]” or anything like it. The site adds that to a bot’s name.",
        )
    return name


def _bare(name: str) -> str:
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).split())


def _skeleton(name: str) -> str:
    """Replace each letter with the one that stands for its look-alikes, as in Unicode's TR39."""
    letters = unicodedata.normalize("NFD", name).translate(_prototypes())
    letters = letters.casefold().translate(_prototypes()).translate(_SMALL_CAPITALS)
    return _SECOND_DOT.sub("", letters)


@cache
def _reserved_looks() -> frozenset[str]:
    return frozenset(
        look.replace(" ", "")
        for words in (*BOT_LEVELS.values(), ERASED, msg("Free seat"))
        for language in LANGUAGES
        for seat in ("", *range(1, 10))  # Seats with the same name are numbered.
        for look in looks(f"{localize(words, language)} {seat}")
    )


@cache
def _prototypes() -> dict[int, str]:
    from confusable_homoglyphs.confusables import confusables_data  # noqa: PLC0415 - It is slow.

    # The data links a prototype to all of its look-alikes, and each of those only back to it.
    alike = {
        _INVISIBLE.sub("", letter): [_INVISIBLE.sub("", other["c"]) for other in others]
        for letter, others in confusables_data.items()
    }
    return {
        ord(letter): others[0]
        for letter, others in alike.items()
        if len(letter) == 1
        and len(others) == 1
        and (len(others[0]) > 1 or len(alike.get(others[0], ())) > 1 or others[0] < letter)
    }
