import pytest
from playwright.sync_api import expect

from domain.catalogue import GAMES


@pytest.mark.parametrize(("scheme", "locale"), [("light", "ja"), ("dark", "en")])
def test_the_pages_are_usable_on_a_phone(visit, scheme, locale):
    visitor = visit(phone=True, color_scheme=scheme, locale=locale)
    visitor.page.goto("/")
    visitor.finds_it_usable()
    visitor.named("Hana").opens(game="spokes")
    visitor.finds_it_usable()
    for path in [
        "/",
        "/nowhere",
        *(f"/{page}/{game}" for game in GAMES for page in ("new", "rules")),
    ]:
        visitor.page.goto(path)
        expect(visitor.page.locator("html")).to_have_attribute("lang", locale)
        visitor.finds_it_usable()


def test_the_language_can_be_switched_and_stays(visit):
    visitor = visit(locale="ja-JP")
    visitor.page.goto("/rules/spokes")
    expect(visitor.page.locator("h1")).to_have_text("スポークスのルール")
    visitor.press("English")
    visitor.page.reload()
    expect(visitor.page.locator("h1")).to_have_text("Rules of Spokes")


def test_the_api_reference_needs_nothing_from_elsewhere(visit, site):
    visitor, asked = visit(), []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.page.goto("/api/docs")
    expect(visitor.page.get_by_text("Take the lowest free seat")).to_be_visible()
    assert [url for url in asked if not url.startswith((site, "data:"))] == []
