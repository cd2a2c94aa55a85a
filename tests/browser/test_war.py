import pytest
from playwright.sync_api import expect


def unit(name, side, area, skill=None):
    return {
        "id": name,
        "side": side,
        "area": area,
        "kind": "general" if skill else "band",
        "skill": skill,
    }


ARMIES = [
    unit("akamatsu", "south", "setsuban", 2),
    unit("s1", "south", "setsuban"),
    unit("s2", "south", "setsuban"),
    unit("s3", "south", "ise"),
    unit("yoshiakira", "takauji", "kyo", 1),
    unit("shiba", "tadayoshi", "kita_mutsu", 1),
]


def war_from(general, **position):
    general.opens(game="kanno", hot_seat=True, position={"units": ARMIES} | position)
    general.page.wait_for_selector("#composer[data-ready]")


def test_marches_are_composed_and_sent_together_and_a_battle_is_reported(visit):
    general = visit(phone=True).named("Aiko")
    page = general.page
    war_from(general, marches_left={"tadayoshi": 0})
    page.tap("#area-setsuban")
    general.press("One band fewer")
    page.tap("#area-kyo")
    page.tap("#area-setsuban")
    expect(page.locator("#area-shikoku")).to_have_count(0)  # no general is left to cross the water
    page.tap("#area-geibi")
    expect(page.locator("#stop")).to_be_hidden()
    general.confirms()

    areas = {each["id"]: each["area"] for each in general.game["position"]["units"]}
    assert [areas[name] for name in ("akamatsu", "s1", "s2")] == ["kyo", "kyo", "geibi"]
    expect(page.locator(".order [aria-current]")).to_contain_text("Southern Court")
    expect(page.locator(".order [aria-current]")).to_contain_text("3 left")
    expect(page.locator("#confirm")).to_be_hidden()
    general.confirms("#stop")
    path = f"/games/{general.game['id']}"
    [fought] = [e for e in general.api("GET", f"{path}/history")["turns"] if e["kind"] == "battle"]
    dice = [sorted(each["dice"], reverse=True) for each in fought["facts"]["attacks"]]
    expect(page.locator(".battle:visible")).to_contain_text("Battle in Kyō")
    expect(page.locator(".battle .die")).to_have_text([str(die) for roll in dice for die in roll])
    expect(page.locator("#picture .clash .full")).to_be_in_viewport()
    general.finds_it_usable()
    general.press("Close")
    general.press("1 battle")
    general.press("Close")

    # A march that was never sent is dropped when the go is played elsewhere.
    page.tap("#area-ise")
    page.locator(".target.onward").first.tap()
    expect(page.locator(".planned")).to_have_count(1)
    page.tap("#open-players")
    page.tap("#army-takauji summary")
    body = {"expected_version": general.game["version"], "command": {"type": "pass"}}
    moved = general.api("POST", f"/games/{general.game['id']}/commands", body)
    general.sees_version(moved["version"])
    expect(page.locator(".planned")).to_have_count(0)
    expect(page.locator("#army-takauji")).to_have_attribute("open", "")


def test_a_last_march_is_sent_by_keyboard_with_no_pass_after_it(visit):
    general = visit().named("Ben")
    war_from(general, marches_left={"south": 1, "takauji": 0, "tadayoshi": 0})
    general.page.focus("#area-ise")
    general.page.keyboard.press("Enter")
    general.page.keyboard.press("ArrowRight")
    general.page.keyboard.press("Enter")
    expect(general.page.locator("#confirm")).to_be_focused()
    general.confirms()
    position = general.game["position"]
    assert (position["phase"], position["marches_left"]["south"]) == (2, 5)


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "ja")])
def test_the_war_is_usable_on_a_phone(visit, scheme, locale):
    general = visit(phone=True, color_scheme=scheme, locale=locale).named("Chie")
    general.opens(game="kanno", bots=["easy", "easy"])
    general.page.tap("#area-setsuban")
    general.finds_it_usable()


def test_a_stack_that_cannot_march_says_why(visit):
    general = visit().named("Dai")
    stuck = [
        unit("s4", "south", "kyo"),
        unit("s5", "south", "shikoku"),
        unit("s6", "south", "nobi") | {"moved": True},
    ]
    war_from(general, units=ARMIES + stuck)
    for area, why in [
        ("kyo", "The enemy in Kyō pins every unit there."),
        ("shikoku", "A stack crosses water only with a general in it."),
        ("nobi", "Your units in Nōbi have marched in this phase already."),
    ]:
        general.page.click(f"#area-{area}")
        expect(general.page.locator("#prompt")).to_have_text(why)


def test_a_hint_and_the_sheets_leave_planned_marches_alone(visit):
    general = visit(phone=True).named("Emi")
    page, loads = general.page, []
    war_from(general)
    page.on("load", lambda _: loads.append(1))
    page.tap("#area-ise")
    page.tap("#area-nobi")

    general.press("Hint")
    expect(page.locator("#use-hint")).to_be_in_viewport()
    general.finds_it_usable()
    general.press("Close")
    for opener, words in [("rules", "Marching"), ("history", "No moves"), ("players", "Generals")]:
        page.tap(f"#open-{opener}")
        expect(page.locator("dialog[open]")).to_contain_text(words)
        general.finds_it_usable()
        general.press("Close")

    expect(page.locator("#prompt")).to_contain_text("Planned: Ise → Nōbi (1).")
    assert not loads


def test_stacks_stay_finger_sized_when_the_last_march_is_planned(visit):
    general = visit(phone=True).named("Aiko")
    war_from(general, marches_left={"south": 1})
    general.page.tap("#area-setsuban")
    general.page.tap("#area-geibi")

    expect(general.page.locator("#picture .target")).to_have_count(0)
    expect(general.page.locator("#area-setsuban")).to_be_in_viewport()
    general.finds_it_usable()
