"""An area's name can be read on the map, however long it is."""

from xml.etree.ElementTree import fromstring

import pytest

from projections.pictures import draw_empty
from tests.support.boards import grid


@pytest.mark.parametrize(
    "name", ["Upper Valley of the Long River", "W" * 30, "長" * 30, "山城国 " + "長" * 26]
)
def test_a_long_name_takes_more_lines_instead_of_smaller_letters(name):
    terrain = grid()
    terrain["areas"]["p0_0"]["name"] = {"en": name}

    picture = fromstring(draw_empty("kanno", terrain, {}, "en"))

    lines = [each for each in picture.findall(".//{*}text") if each.text in name]
    assert "".join(each.text for each in lines).replace(" ", "") == name.replace(" ", "")
    assert min(float(each.get("font-size")) for each in lines) >= 16
