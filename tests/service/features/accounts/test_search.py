"""Finding players by the beginning of their names."""

from service.features.accounts.commands import AccountCommands
from service.features.accounts.queries import MOST_FOUND, PlayerQueries
from service.features.accounts.store import NAMES, AccountStore
from service.features.backup.rebuilder import Rebuilder
from service.storage import keys
from service.storage.hashes import Hashes
from tests.support.client import ok, refusal

INDEX = keys.key(keys.tag_of(NAMES), "index:names")


def found(client, name):
    answer = ok(client.get("/players", query_string={"name": name}))
    return [each["name"] for each in answer["players"]]


def test_names_are_found_in_any_case_or_width_and_an_exact_match_is_first(visitor, sign_up):
    for name in ("Aiko Sato", "aiko!", "Maiko", "Aika", "アイコ", "Straße"):
        sign_up(name)
    aiko = sign_up("Aiko")
    for typed in ("Aiko", "aIKO", "Ａｉｋｏ", " aiko "):
        assert found(visitor, typed) == ["Aiko", "Aiko Sato", "aiko!"]
    assert found(visitor, "aik") == ["Aika", "Aiko", "Aiko Sato", "aiko!"]
    assert found(visitor, "ｱｲ") == ["アイコ"]
    assert found(visitor, "STRASS") == ["Straße"]
    assert ok(visitor.get("/players?name=Aiko"))["players"][0] == {"id": aiko.id, "name": "Aiko"}


def test_odd_beginnings_find_nobody(visitor, aiko):
    for typed in ("Aikos", " ", "\u200b", "*", "[", "aiko\0", "\0", "\U0010ffff"):
        assert found(visitor, typed) == []
    for query in ("", "?name=", "?name=" + "a" * 201):
        assert refusal(visitor.get(f"/players{query}")) == (400, "invalid_request")


def test_the_answer_is_limited_and_keeps_the_exact_match(visitor, sign_up):
    for number in range(MOST_FOUND + 2):
        sign_up(f"Rider {number}")
    sign_up("Rider")
    names = found(visitor, "rider")
    assert (len(names), names[0]) == (MOST_FOUND, "Rider")


def test_an_erased_player_is_neither_shown_nor_kept(visitor, aiko, sign_up, redis):
    assert found(visitor, "Ai") == ["Aiko"]
    aiko.delete("/me")
    assert found(visitor, "Ai") == []
    assert redis.zrange(INDEX, 0, -1) == [b""]
    heir = sign_up("aiko")
    assert ok(visitor.get("/players?name=Ai"))["players"] == [{"id": heir.id, "name": "aiko"}]


def test_a_refused_name_is_not_listed(visitor, aiko):
    assert refusal(visitor.post("/players", {"name": "AIKO"})) == (409, "name_taken")
    assert found(visitor, "a") == ["Aiko"]


def test_a_store_from_before_the_index_is_indexed_by_the_first_search(visitor, sign_up, redis):
    sign_up("Aiko")
    redis.delete(INDEX)
    sign_up("Aika")  # which must not pass for a whole index
    assert found(visitor, "Aik") == ["Aika", "Aiko"]


def test_a_player_who_is_erased_during_the_indexing_is_not_kept(
    visitor, aiko, velodrome, redis, monkeypatch
):
    gather = velodrome[Hashes].rows

    def then_erased(*arguments):
        names = gather(*arguments)
        monkeypatch.undo()
        velodrome[AccountCommands].erase(velodrome[PlayerQueries].find("Aiko").id)
        return names

    monkeypatch.setattr(velodrome[Hashes], "rows", then_erased)
    velodrome[AccountStore].by_name.rebuild()
    assert redis.zrange(INDEX, 0, -1) == [b""]


def test_a_rebuild_mends_the_index(visitor, aiko, velodrome, redis):
    redis.delete(INDEX)
    redis.zadd(INDEX, {"": 0, "aika\0gone": 0})
    assert found(visitor, "Aik") == []
    velodrome[Rebuilder].rebuild(lambda _: None)
    assert found(visitor, "Aik") == ["Aiko"]
    assert redis.zcard(INDEX) == 2


def test_a_search_reads_only_the_accounts_that_it_shows(visitor, sign_up, velodrome, monkeypatch):
    for number in range(30):
        sign_up(f"Rider {number}")
    found(visitor, "Rider")
    read, rows = [], velodrome[Hashes].rows
    monkeypatch.setattr(
        velodrome[Hashes], "rows", lambda names, *fields: read.extend(names) or rows(names, *fields)
    )
    assert found(visitor, "Rider 7") == ["Rider 7"]
    assert len(read) == 1
