import pytest

from service.features.accounts.names import looks, reserved
from service.features.accounts.queries import PlayerQueries
from tests.support.client import refusal

ALIKE = {
    "case": ("Aiko", "AIKO"),
    "width": ("Aiko", "Ａｉｋｏ"),
    "half-width kana": ("バル", "ﾊﾞﾙ"),
    "an invisible space": ("Aiko", "Ai\u200bko"),
    "a Hangul filler": ("Aiko", "Aiko\u3164"),
    "a second dot": ("Aiko", "Ai\u0307ko"),
    "a separate accent": ("José", "Jose\u200d\u0301"),
    "small Cyrillic": ("Aiko", "A\u0456\u043a\u043e"),
    "small Cyrillic em": ("Tom", "To\u043c"),
    "capital Cyrillic": ("Aiko", "\u0410I\u041a\u041e"),
    "capital Greek": ("Bill", "\u0392\u0399LL"),
    "a capital I": ("Ali", "AIi"),
    "a zero": ("Bob", "B0b"),
    "a kanji for a kana": ("エリ", "工リ"),
}
DISTINCT = (
    "ハル バル パル はる ユキ ユウキ 愛子 愛 Aiko Aika p1 p2 p10 p11 Jose José Mai Mal Ali All "
    "Анна Anna Иван Νίκος 민준 민중 محمد أحمد שרה प्रिया สมชาย 🚲"
)


@pytest.mark.parametrize(("name", "other"), ALIKE.values(), ids=ALIKE)
def test_look_alikes_share_a_look(name, other):
    assert set(looks(name)) & set(looks(other))


def test_ordinary_names_in_any_script_live_side_by_side(sign_up, velodrome):
    players = {name: sign_up(name) for name in DISTINCT.split()}
    for name, player in players.items():
        assert velodrome[PlayerQueries].find(name)[:2] == (player.id, name)


def test_a_player_is_found_in_any_case_but_not_by_a_look_alike(aiko, velodrome):
    assert velodrome[PlayerQueries].find(" ＡIKO ").id == aiko.id
    assert velodrome[PlayerQueries].find("Aik0") is None
    assert velodrome[PlayerQueries].find("") is None


def test_nobody_takes_the_name_of_a_bot_a_free_seat_or_an_erased_player(visitor):
    for name in ("easy BOT", "Hard bot 2", "Free seat", "F0rmer player", "空席", "初級ボット１"):
        assert refusal(visitor.post("/players", {"name": name})) == (409, "name_taken"), name
    assert not reserved("Easy rider")


POSING = (
    "Deep [BOT]",
    "Deep[bot]",
    "[BOT] Deep",
    "Deep [B0T]",
    "Deep ［ＢＯＴ］",
    "Deep [\u0412\u041e\u0422]",
    "Deep [\u0299\u1d0f\u1d1b]",
    "Deep 【BOT】",
    "Deep (BOT)",
    "Deep ⟦BOT⟧",
    "Deep ⎡BOT⎦",
    "Deep [ B.O.T ]",
    "Deep [B\u200bO\u0323T]",
    "Deep [BOT",
)


def test_nobody_takes_a_name_with_the_mark_of_a_bot(visitor, aiko):
    for name in POSING:
        assert refusal(visitor.post("/players", {"name": name})) == (409, "name_taken"), name
        assert refusal(aiko.patch("/me", {"name": name})) == (409, "name_taken"), name


def test_a_name_may_hold_brackets_or_the_letters_of_bot(sign_up):
    for name in ("Abbot", "Deep Bot", "Ann (Botswana)", "Ann (Talbot)", "[TKY] Botan", "Ro-bot!"):
        assert sign_up(name).name == name
