"""The console suggests a roster's encoding, and the admin has the last word."""

from playwright.sync_api import expect

from tests.browser.test_console import founds


def test_the_likeliest_encoding_is_shown_and_can_be_changed(visit):
    admin = visit(phone=True).named("Organiser")
    page = admin.page
    founds(admin, play="in_person")
    page.get_by_text("Import a roster").tap()
    encoding, names = page.locator("[data-query=encoding]"), page.locator("#roster-names")

    def choose(text, saved):
        file = {"name": f"{saved}.csv", "mimeType": "text/csv", "buffer": text.encode(saved)}
        page.set_input_files("[type=file]", file)

    choose("name\nFrançois\nNúñez", "cp1252")
    expect(names).to_contain_text("François, Núñez")
    encoding.select_option("windows-1251")
    expect(names).to_contain_text("Franзois")
    choose("氏名,所属,備考\n山田 太郎,一橋,\n髙橋 さくら,国立,", "cp932")
    expect(encoding).to_have_value("shift_jis")
    expect(page.locator("#roster-read")).to_contain_text("Columns that are not read: 備考")
    admin.finds_it_usable()
    admin.press("Import the roster")

    expect(page.locator("#group-active")).to_contain_text("髙橋 さくら")
