"""Put a board on a card, for the programs that preview a link."""

from markupsafe import Markup

from domain.kit.svg import picture, tag

WIDTH, HEIGHT, MARGIN = 1200, 630, 12


def card(board: Markup) -> Markup:
    inset = tag("svg", board, y=MARGIN, width=WIDTH, height=HEIGHT - 2 * MARGIN)
    return picture((0, 0, WIDTH, HEIGHT), "", inset, width=WIDTH, height=HEIGHT)
