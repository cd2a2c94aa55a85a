"""The three sides, in the order of their seats."""

from domain.words import say

SIDE_WORDS = {
    "south": say("Southern Court"),
    "takauji": say("Takauji’s party"),
    "tadayoshi": say("Tadayoshi’s party"),
}
SIDES = tuple(SIDE_WORDS)
