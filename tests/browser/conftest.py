"""A real browser on a real server."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor
from tests.support.server import serving

# The headless shell is first, since it takes less than half the processor time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
THRIFTY = [
    "--disable-gpu",
    # Fewer processes pass fewer messages.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-site-isolation-trials",
    # No page lives long enough to repay an optimising compiler.
    "--js-flags=--no-opt --no-maglev",
    # Pages are laid out as ever, but few pixels are filled in. Leave this out for a screenshot.
    "--force-gpu-mem-available-mb=1",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium():
    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *THRIFTY])


@pytest.fixture(scope="package")
def site(chromium, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as server:
        yield server.url


@pytest.fixture
def visit(chromium, site):
    """A browser for each visitor. A script error or a blocked asset fails the test."""
    visitors = []

    def arrive(*, phone=False, **options):
        settings = (PHONE if phone else DESKTOP) | {"reduced_motion": "reduce", "locale": "en-GB"}
        # A service worker's requests can't be intercepted.
        settings |= {"base_url": site, "service_workers": "block"}
        visitors.append(Visitor(chromium.new_context(**settings | options)))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
