"""Checking boards, and drawing those that pass."""

import re
from xml.etree import ElementTree

import pytest

from domain.catalogue import GAMES
from domain.kit.workshop import OwnBoard, read_file
from projections.conformance.playing import bot_move, play_out, sit_down
from projections.language import LANGUAGES, localize
from projections.overview import overview_of
from projections.pictures import draw_board, draw_empty
from tests.domain.tables import refusal
from tests.support.boards import SMALL, built_in, grid, ring
from tests.support.games import OUR_GAMES


def faults(game, data):
    return [localize(each.reason, "en") for each in GAMES[game].workshop.faults(data)]


@pytest.mark.parametrize("game", OUR_GAMES)
def test_the_built_in_boards_pass_their_own_checks(game):
    for board in GAMES[game].workshop.built_in.values():
        assert faults(game, board.data) == []


TRACKS = [built_in("spokes"), ring(1), ring(3, diagonals=False), ring(6, 8)]


@pytest.mark.parametrize("track", TRACKS)
def test_a_track_may_be_mirrored_scaled_or_ridden_the_other_way(track):
    spaces = {name: [-40 * x + 300, 40 * y] for name, (x, y) in track["spaces"].items()}
    assert faults("spokes", track | {"spaces": spaces}) == []
    assert faults("spokes", track | {"line": [pair[::-1] for pair in track["line"]]}) == []


@pytest.mark.parametrize("track", [TRACKS[0], *TRACKS[2:]])
def test_any_gap_in_the_line_or_piece_turned_round_is_named(track):
    for pair in track["line"]:
        [spoke] = (each for each in track["spokes"] if set(each.split("-")) == set(pair))
        rest = [each for each in track["line"] if each != pair]
        assert faults("spokes", track | {"line": rest}) == [
            f"The line has a gap: a bike can ride round it by spoke {spoke}."
        ]
        [turned] = faults("spokes", track | {"line": [*rest, pair[::-1]]})
        assert f"spoke {spoke} the wrong way" in turned


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda t: t["spokes"].append("a1-zz"), "Spoke a1-zz leads to zz, which is no space."),
        (lambda t: t["spokes"].append("a2-a1"), "Spoke a2-a1 is there twice."),
        (lambda t: t["spokes"].append("a1"), "Spoke a1 must name two spaces"),
        (lambda t: t["spokes"].append("b1-a2"), "Spokes .*b1-a2.* cross."),
        (lambda t: t["spaces"].update(isle=[9, 9]), "Space isle can’t be reached."),
        (lambda t: t["spaces"].update(a1=t["spaces"]["b1"]), "Spaces a1 and b1 are too close"),
        (lambda t: t["spaces"].update(a1=[0, "x"]), "spaces.a1: Expected `float`"),
        (lambda t: t["spaces"].update({"<b>": [9, 9]}), "spaces.<b>: "),
        (lambda t: t["line"].append(["a1", "a5"]), "crosses a1-a5, which is no spoke"),
        (lambda t: t["line"].clear(), "Draw the line"),
        (lambda t: t.update(start_spaces=["a9"]), "two start spaces at least"),
        (lambda t: t["start_spaces"].append("zz"), "Start space zz is no space."),
        (lambda t: t.update(ring(5, 81)), "length <= 400"),
        (lambda t: t.update(ring(1)) or t["spokes"].remove("a3-a4"), "doesn’t go round"),
        (lambda t: t.pop("spokes"), "missing required field `spokes`"),
    ],
)
def test_a_tracks_fault_is_named(spoil, said):
    spoil(track := ring())
    assert re.search(said, faults("spokes", track)[0])


def area(**given):
    return {"name": {"en": "Sado"}, "value": 1, "land": [], "water": []} | given


def without_tadayoshi(scenario):
    generals = scenario["generals"].items()
    scenario["generals"] = {key: each for key, each in generals if each["side"] != "tadayoshi"}
    scenario["bands"]["tadayoshi"] = []


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda s: s["areas"]["kyo"]["land"].append("oz"), "Area kyo leads to oz, which is no"),
        (lambda s: s["areas"]["kyo"]["land"].remove("ise"), r"\(ise\) leads to .*, but not back"),
        (lambda s: s["areas"]["kyo"]["water"].append("ise"), "a link too many"),
        (lambda s: s["areas"].update(sado=area(position=[0, 0])), r"\(sado\) can’t be reached"),
        (lambda s: s["areas"].update(sado=area()), r"Give Sado \(sado\) a position"),
        (lambda s: s["areas"].update(sado=area(position=[920, 200])), "too close together"),
        (lambda s: s["areas"]["kyo"].update(position=[0, 0]), "outside its own outline"),
        (lambda s: s["areas"]["kyo"].update(value=-1), "areas.kyo: "),
        (lambda s: s["generals"]["nitta"].update(area="oz"), "nitta is set up in oz"),
        (lambda s: s["held"]["south"].append("kyo"), r"\(kyo\) is held twice"),
        (lambda s: s["bands"]["south"].append(["kyo", 290]), "300 units at most"),
        (lambda s: s.update(capital="oz"), "There is no oz"),
        (without_tadayoshi, r"\(tadayoshi\) has no units"),
    ],
)
def test_a_scenarios_fault_is_named(spoil, said):
    spoil(scenario := built_in("kanno"))
    assert re.search(said, " ".join(faults("kanno", scenario)))


def test_a_link_may_not_run_over_another_area():
    scenario = grid()
    scenario["areas"]["p0_0"]["water"], scenario["areas"]["p2_0"]["water"] = ["p2_0"], ["p0_0"]
    assert faults("kanno", scenario) == [
        "The link from P0_0 (p0_0) to P2_0 (p2_0) runs over P1_0 (p1_0)."
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_reads_alike_however_it_was_saved(encoding):
    assert read_file('{"name":\r\n "京"}\r\n'.encode(encoding)) == {"name": "京"}


@pytest.mark.parametrize("file", [b"", b"[1]", b'{"a": 1,}', '{"a": "京"}'.encode("cp932")])
def test_a_file_that_is_no_board_is_refused(file):
    assert refusal(read_file, file).code == "invalid_board"


@pytest.mark.parametrize("game", OUR_GAMES)
def test_a_game_on_a_new_board_is_played_out_and_every_place_is_drawn(game):
    data = GAMES[game].workshop.checked(SMALL[game]())
    uow = sit_down(game, {}, board=OwnBoard("b", 1, data, private=False))
    end = play_out(uow, bot_move)[-1]
    names = data.get("spaces") or [each["name"]["en"] for each in data["areas"].values()]
    for language in LANGUAGES:
        for drawn in (
            draw_board(overview_of(end), [], language),
            draw_empty(game, data, {}, language),
        ):
            assert set(names) <= set(ElementTree.fromstring(drawn).itertext())


def test_a_name_on_a_board_stays_text():
    scenario = grid()
    scenario["areas"]["p0_0"]["name"]["en"] = name = '<script>"&{side}'
    drawn = draw_empty("kanno", GAMES["kanno"].workshop.checked(scenario), {}, "en")
    assert name in ElementTree.fromstring(drawn).itertext()
