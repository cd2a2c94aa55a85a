from pathlib import Path

import service


def test_no_colour_needs_a_newer_browser_than_safari_16():
    sheets = list(Path(service.__file__).parent.rglob("*.css"))
    assert sheets
    assert [sheet.name for sheet in sheets if "light-dark(" in sheet.read_text("utf-8")] == []
