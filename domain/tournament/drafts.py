"""Whether a draft still follows from the tournament as it stands."""

from domain.messages import Refusal
from domain.tournament import drawing, elimination
from domain.tournament.pairing.swaps import kept_apart
from domain.tournament.state import Tournament


def outdated(t: Tournament) -> bool:
    try:
        return t.drawn_from is not None and _basis(t) != _basis(t.drawn_from)
    except Refusal:  # too few are left for a keirin
        return True


def _basis(t: Tournament) -> tuple[object, ...]:
    """All that a draw reads and that can change afterwards. A league's reads no results."""
    form, here = t.terms.format, drawing.present(t)
    stage = elimination.next_stage(t, here) if form.eliminates else None
    field = drawing.contenders(t, stage.field if stage else here, scored=form.type == "swiss")
    return (
        stage,
        [(each.id, each.score) for each in field],
        [(apart, club or [n]) for n, apart, club in kept_apart(field)],
        [heat.places for heat in t.published_heats if form.type != "league"],
    )
