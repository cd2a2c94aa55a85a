"""Measure a war for its forecaster, and say how one march differs from another."""

from domain.games.kanno import strategy
from domain.games.kanno.commands import March
from domain.games.kanno.march import march
from domain.games.kanno.odds import odds
from domain.games.kanno.outlook import Outlook
from domain.games.kanno.settlement import held_if_settled
from domain.games.kanno.sides import SIDES
from domain.games.kanno.valuation import power
from domain.games.kanno.war import FINAL, MARCHES, PHASES, TURNS, War, evolve
from domain.kit import Coach, Command, Forecaster, Message, msg


def measure(war: War) -> list[list[float] | None]:
    """Measure each side's score, land, army and prospects. They say more as the end nears."""
    marches = sum(war.marches_left.values()) / (MARCHES * len(SIDES))
    later_turns = TURNS - war.turn
    nearness = 1 / (later_turns + (PHASES - war.phase + marches) / PHASES + 0.5)
    land = held_if_settled(war)

    def row(side: str) -> list[float]:
        army = power(unit for unit in war.units if unit.side == side)
        prospects = Outlook(war, side, strategy.BAND).total()
        now = [war.score_of(side), land[side], prospects, war.marches_left[side]]
        measures = [*now, army * (1 / nearness - 0.5) / TURNS, land[side] * later_turns / TURNS]
        scaled = [each * nearness**exponent for each in measures for exponent in (0.5, 1.5)]
        blank = [0.0] * len(scaled)  # Each scoring has weights of its own.
        return [*blank, *scaled] if war.scoring == FINAL else [*scaled, *blank]

    return [None if side in war.abandoned else row(side) for side in SIDES]


def contrast(war: War, played: Command, better: Command) -> Message:
    if isinstance(played, March) and (chance := _odds_of(war, played)) < 0.5:
        area = war.realm.areas[played.to].name
        return msg(
            "The attack on {area} had a {odds}% chance.", area=area, odds=round(100 * chance)
        )
    if not isinstance(better, March):
        return msg("The march gave up more than it gained.")
    if isinstance(played, March) and played.to == better.to:
        counts = {"count": len(better.units), "other": len(played.units)}
        if counts["count"] != counts["other"]:
            return msg("Its stack has a strength of {count}, not {other}.", **counts)
    assert war.to_move
    was, would = (held_if_settled(_after(war, each))[war.to_move] for each in (played, better))
    if would > was:
        return msg("It would hold {count} points, not {other}.", count=would, other=was)
    if (chance := _odds_of(war, better)) < 1:
        return msg("It attacks with a {odds}% chance.", odds=min(99, round(100 * chance)))
    return msg("It leaves the armies better placed.")


def _after(war: War, command: Command) -> War:
    assert war.to_move
    return evolve(war, march(war, war.to_move, command)) if isinstance(command, March) else war


def _odds_of(war: War, command: March) -> float:
    """Return the chance that a march wins its area, which is 1 if no enemy is there."""
    after = _after(war, command)
    return odds(after, command.to)[str(war.to_move)] if command.to in after.contested() else 1


COACH = Coach(forecaster=Forecaster(__package__, measure), contrast=contrast)
