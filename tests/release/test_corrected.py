"""What 90dfa78 counted or showed wrongly is right after an upgrade."""

from tests.release.test_format_2 import either_store
from tests.support.client import ok

pytestmark = either_store


def test_its_ratings_are_counted_again(upgraded):
    club = upgraded
    rows = ok(club.visitor.get("/ratings/spokes"))["ratings"]
    found = {row["player"]["id"]: (row["rating"], row["games"]) for row in rows}

    tied = [found[each.id][0] for each in (club.emi, club.fumi, club.goro, club.hana)]
    assert tied == [1102, 1102, 997, 927]
    assert not {club.stranger.id, club.wrecker.id, club.banned.id} & found.keys()
    # An admin entered the first two, who then moved. The others confirmed in a hall.
    honest = [found[each.id] for each in (club.kenji, club.lena, club.nao, club.osamu)]
    assert honest == [(1248, 2), (875, 2), (1138, 1), (927, 1)]


def test_its_standings_follow_what_happened(upgraded):
    club = upgraded
    knockout = ok(club.visitor.get(f"/tournaments/{club.tournaments['knockout']}/standings"))
    ranks = {row["entrant"]: row["rank"] for row in knockout["standings"]}
    assert [ranks[club.knockout_heat[each]] for each in ("winner", "loser")] == [1, 4]
    assert knockout["winners"] == []
    season = ok(club.visitor.get(f"/seasons/{club.season}/standings"))["standings"]
    assert [row["points"] for row in season] == [50, 36, 30]


def test_the_games_of_its_closed_tournaments_are_closed(upgraded):
    for name in ("made_private_table", "hidden_table"):
        assert upgraded.visitor.get(f"/games/{upgraded.games[name]}").status_code == 404
        assert upgraded.games[name] not in upgraded.visitor.get("/games?status=active").text


def test_its_pair_stays_entered(upgraded):
    [pair] = ok(upgraded.aiko.get(f"/tournaments/{upgraded.tournaments['pairs']}/entrants"))[
        "entrants"
    ]
    assert pair["status"] == "active"
