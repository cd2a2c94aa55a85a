from playwright.sync_api import expect

from tests.support.remote import velodrome
from tests.support.server import serving


def act(moderator, label, reason):
    action = moderator.page.locator("details", has_text=label)
    action.locator("summary").click()
    action.get_by_label("Reason, for the log").fill(reason)
    moderator.finds_it_usable()
    with moderator.page.expect_navigation():
        action.get_by_role("button").click()


def test_a_message_is_reported_and_removed_and_a_newcomer_invited(visit, tmp_path):
    with serving(tmp_path) as server:
        aiko, ben, chie, dan = (visit(phone=True, base_url=server.url) for _ in range(4))
        aiko.named("Aiko"), ben.named("Ben"), chie.named("Chie")
        assert velodrome("add-moderator", chie.name, "--data-dir", tmp_path).returncode == 0
        game = f"/games/{aiko.opens(game='spokes', seats=2)['id']}"
        ben.api("POST", f"{game}/join", {})
        ben.api("POST", f"{game}/chat", {"text": "<b>Give up</b>"})

        aiko.page.tap("#open-chat")
        expect(aiko.page.locator("#chat-log p")).to_have_text("<b>Give up</b>")
        aiko.finds_it_usable()
        aiko.page.tap("#chat-log .report")
        aiko.page.get_by_label("What is wrong with this message?").fill("It is rude")
        aiko.finds_it_usable()
        aiko.press("Send the report")
        expect(aiko.page.locator("#sent")).to_be_visible()

        chie.page.goto("/")
        chie.press("Moderation")
        expect(chie.page.locator("blockquote")).to_have_text("<b>Give up</b>")
        act(chie, "Remove the message", "Rude")
        expect(chie.page.locator("main")).to_contain_text("No report is waiting.")
        assert aiko.api("GET", f"{game}/chat")["messages"] == []
        for tab, shown in (("Log", "Removed: Rude"), ("Server status", "Store format")):
            chie.press(tab)
            expect(chie.page.locator("main")).to_contain_text(shown)
            chie.finds_it_usable()

        chie.press("Invitations")
        chie.press("Make an invitation")
        link = chie.page.get_by_label("Used by 0 of 1").input_value()
        chie.finds_it_usable()
        dan.page.goto(link)
        dan.page.fill("#name", "Dan")
        dan.page.get_by_label("New password").fill("a long enough one")
        dan.finds_it_usable()
        with dan.page.expect_navigation():
            dan.press("Continue")
        chie.page.reload()
        expect(chie.page.locator("main")).not_to_contain_text("Used by 0 of 1")
