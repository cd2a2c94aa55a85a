"""Names in any script, but none that passes for another's."""

import unicodedata
from functools import cache

import regex

from domain.words import invalid, say

LONGEST = 40
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")
_UNFIT = regex.compile(r"[\p{Cc}\p{Co}\p{Cs}\p{Bidi_Control}]")


def tidy(name: str, field: str = "name", longest: int = LONGEST) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if _UNFIT.search(name):
        raise invalid(field, say("A name can't hold control characters."))
    if not _INVISIBLE.sub("", name).strip() or len(name) > longest:
        raise invalid(field, say("A name has 1 to {longest} visible characters.", longest=longest))
    return name


def looks(name: str) -> list[str]:
    """What a name looks like, as typed and in lower case. Two names may share neither.

    It takes both: "Ian" looks like "lan" as typed, and like "ian" in lower case.
    """
    bare = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).split())
    return sorted({_skeleton(bare), _skeleton(bare.casefold())})


def _skeleton(name: str) -> str:
    """After Unicode's TR39: each letter becomes the one that stands for its look-alikes."""
    letters = unicodedata.normalize("NFD", name).translate(_prototypes())
    return letters.casefold().translate(_prototypes())


@cache
def _prototypes() -> dict[int, str]:
    from confusable_homoglyphs.confusables import confusables_data  # noqa: PLC0415 - slow to load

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
