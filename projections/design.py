"""What is projected from the stream of a player's board."""

from domain.design.state import Design
from projections.views import Document, Projected

DESIGN = Document("design", Design, lambda design: design)


def boards_of(player: str) -> str:
    return f"player:{player}:boards"


def listed_boards(game: str | None) -> str:
    return f"boards:{game}" if game else "boards"


def project(design: Design) -> Projected:
    lists = [] if design.deleted else [boards_of(design.owner)]
    if design.is_seen_by(None):
        lists += [listed_boards(None), listed_boards(design.game)]
    return Projected(design.version, {DESIGN.name: design}, dict.fromkeys(lists, design.created_at))
