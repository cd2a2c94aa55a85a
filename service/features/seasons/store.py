"""A season has a stream, and nothing beside it."""

from domain.season.decider import SEASON_DECIDER
from domain.season.state import Season, replay
from projections.season import project
from service.eventstore.projector import Projection
from service.eventstore.repository import Repository


class Seasons(Repository[Season]):
    kind, decider, projection = "season", SEASON_DECIDER, Projection(replay, project)
