"""A board as a PNG, for the programs that preview a link and show no SVG."""

from functools import lru_cache

from markupsafe import Markup
from resvg_py import svg_to_bytes

from projections.pictures.svg import picture, tag

WIDTH, HEIGHT, MARGIN = 1200, 630, 12
# resvg knows no "system-ui", and leaves out any text for which the machine has no font.
_FONTS = """text { font-family: "Noto Sans", "DejaVu Sans", "Liberation Sans", Arial, Helvetica,
    "Noto Sans CJK JP", sans-serif }"""


@lru_cache(16)  # a link that is posted is fetched by many at once
def as_png(board: Markup, *, fonts: bool = True) -> bytes:
    inset = tag("svg", board, y=MARGIN, width=WIDTH, height=HEIGHT - 2 * MARGIN)
    card = picture((0, 0, WIDTH, HEIGHT), "", inset, width=WIDTH, height=HEIGHT)
    return svg_to_bytes(
        str(card), background="#f6f2ea", style_sheet=_FONTS, skip_system_fonts=not fonts
    )
