"""The three sides are listed in the order of their seats."""

from domain.kit import msg

SIDE_WORDS = {
    "south": msg("Southern Court"),
    "takauji": msg("Takauji’s party"),
    "tadayoshi": msg("Tadayoshi’s party"),
}
SIDES = tuple(SIDE_WORDS)
