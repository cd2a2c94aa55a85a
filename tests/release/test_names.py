from tests.support.client import ok


def test_the_players_in_its_store_are_found_by_the_beginning_of_their_names(club):
    for player in (club.aiko, club.ben, club.chie, club.dai):
        found = ok(club.visitor.get("/players", query_string={"name": player.name[:2].lower()}))
        assert found["players"] == [{"id": player.id, "name": player.name}]
