"""Events for a season to count, and its standings."""

from tests.support.client import ok
from tests.support.tournaments import SWISS, Event

ONE_RACE = SWISS | {"rounds": 1, "table_size": 3}


def finished(admin, *people, **terms):
    """An event that these players or names finish in this order."""
    event = Event(admin, ONE_RACE, **terms)
    given = ({"name": each} if isinstance(each, str) else {"player": each.id} for each in people)
    event.ids = [event.enter(**each)["id"] for each in given]
    event.play(1)
    return event


def rows(client, season):
    return ok(client.get(f"{season}/standings"))["standings"]


def totals(client, season):
    return [(row["rank"], row["name"], row["points"]) for row in rows(client, season)]


def entry(client, season, name, n=0):
    return next(row for row in rows(client, season) if row["name"] == name)["results"][n]["entry"]
