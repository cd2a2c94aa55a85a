"""Someone at a browser."""

import json
import re
import time
from functools import cached_property
from itertools import count

from axe_playwright_python.sync_playwright import Axe

from tests.support.remote import eventually

_NUMBERS = count(1000)


def unused(name):
    """A process's tests share one server, where a random ending would now and then be taken."""
    return f"{name} {next(_NUMBERS)}"


def box(page, selector):
    """Found and measured in one step: between two, a redraw could replace the element."""
    measure = "selector => document.querySelector(selector).getBoundingClientRect().toJSON()"
    return page.evaluate(measure, selector)


class Visitor:
    def __init__(self, context):
        self.context, self.errors = context, []

    @cached_property
    def page(self):
        """It is opened when first wanted, since some visitors only use the API."""
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", self._note_blocked)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def named(self, name, at=None):
        """Sign up by the form `at` an address, or else by the API, which opens no page."""
        self.name = unused(name)
        if not at:
            self.api("POST", "/players", {"name": self.name})
            return self
        self.page.goto(at)
        self.page.fill("#name", self.name)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        return self

    def press(self, label):
        button = self.page.get_by_role("button", name=label, exact=True)
        button.or_(self.page.get_by_role("link", name=label, exact=True)).first.click()
        self.page.wait_for_load_state()  # A person can't type into a page before its scripts run.

    def picks(self, label):
        """From the menu."""
        self.page.click("#menu summary")
        self.press(label)

    @cached_property
    def _csrf_token(self):
        page = self.context.request.get("/sign-in").text()
        return re.search(r'name="csrf-token" content="(.+?)"', page)[1]

    def api(self, method, path, body=None):
        """What the page's own scripts could ask, to set a scene."""
        headers = {} if method == "GET" else {"X-CSRFToken": self._csrf_token}
        answer = self.context.request.fetch(
            f"/api/v1{path}", method=method, data=body, headers=headers
        )
        assert answer.ok, answer.text()
        return answer.json() if answer.status != 204 else None

    def opens(self, **terms):
        game = self.api("POST", "/games", terms)
        self.page.goto(f"/games/{game['id']}")
        return game

    def finds_listed(self, path, selector):
        """A list shows what a worker has got round to, and its page doesn't refresh itself."""
        item = self.page.locator(selector)
        eventually(lambda: self.page.goto(path) and item.count())
        return item

    @property
    def game(self):
        """The game as the page shows it."""
        return json.loads(self.page.locator("#table-data").text_content())["game"]

    def sees_version(self, version):
        patience = time.monotonic() + 30
        while self.game["version"] < version:
            assert time.monotonic() < patience, f"The page never reached version {version}"
            self.page.wait_for_timeout(20)

    def confirms(self, button="#confirm"):
        version = self.game["version"]
        self.page.click(button)
        self.sees_version(version + 1)

    def finds_it_usable(self):
        """No sideways scroll, nothing too small for a finger, and nothing that axe objects to."""
        page = self.page
        width = page.viewport_size["width"]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        small = page.locator("button:visible, .button:visible, [role=button]:visible").evaluate_all(
            """all => all.filter(each => {
                const box = each.getBoundingClientRect();
                return Math.min(box.width, box.height) < 38;
            }).map(each => each.id || each.textContent)"""
        )
        assert small == [], small
        report = Axe().run(page, options={"reporter": "no-passes"})
        assert report.violations_count == 0, report.generate_report()
