"""The only answers about a release's store that may differ from what that release gave.

Each is under the title of the entry in CHANGELOG.md that tells users of it. It is given by the
release, a path whose blanks are filled from that release's facts, and the fields that differ.
"""

RECOUNTED = [("/ratings/spokes", "ratings"), ("/ratings/kanno", "ratings")]
RECOUNTED += [("/players/{players[aiko][id]}/ratings", "ratings")]

BREAKS = {
    "Ratings are counted again.": {"d75a0f8": RECOUNTED, "90dfa78": RECOUNTED},
    "Whoever is still in ranks first.": {
        "90dfa78": [("/tournaments/{tournaments[knockout]}/standings", "standings winners")]
    },
    "A season pays only for playing.": {"90dfa78": [("/seasons/{season}/standings", "standings")]},
    "A tournament's games follow it out of sight.": {
        "90dfa78": [
            ("/games/{games[made_private_table]}", "version updated_at visibility"),
            ("/games/{games[hidden_table]}", "version updated_at visibility hidden"),
            ("/tournaments/{tournaments[made_private]}/rounds", "rounds"),
            ("/tournaments/{tournaments[hidden]}/rounds", "rounds"),
        ]
    },
}


# These are gone from the API's document. Each is under the words that CHANGELOG.md has for it.
GONE = {
    "`GET /games/{id}/chat/stream`": ["get /api/v1/games/{game}/chat/stream: gone"],
    "A stream's `limit`": [
        "get /api/v1/games/{game}/stream: parameters.limit is gone",
        "get /api/v1/tournaments/{tournament}/stream: parameters.limit is gone",
    ],
}


def allowed(release, facts):
    """Return each path and field whose answer differs."""
    return {
        (path.format(**facts), field)
        for releases in BREAKS.values()
        for path, fields in releases.get(release, ())
        for field in fields.split()
    }
