"""A turn of each game in Firefox and in WebKit: `python -m tests.other_browsers`."""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import click
import httpx

from tests.other_browsers.drivers import Browser, DriverError, firefox, webkit
from tests.other_browsers.turns import TURNS, Player
from tests.support.server import serving

BROWSERS = {"firefox": firefox, "webkit": webkit}
# Each program, and the Debian package that has it.
NEEDS = {
    "firefox": {"firefox-esr": "firefox-esr"},
    "webkit": {"WebKitWebDriver": "webkit2gtk-driver", "xvfb-run": "xvfb", "xauth": "xauth"},
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BROWSERS)))
@click.option(
    "--screenshots",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for a picture of each step.",
)
def main(names: tuple[str, ...], screenshots: Path | None) -> None:
    """Play a turn of each game against a real server, in both browsers unless one is named."""
    names = names or tuple(BROWSERS)
    needs = (each for name in names for each in NEEDS[name].items())
    if missing := [package for program, package in needs if not shutil.which(program)]:
        raise click.ClickException(f"Install these first: sudo apt-get install {' '.join(missing)}")
    played = []
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        serving(Path(folder, "data"), quiet=True) as server,
    ):
        for name in names:
            (home := Path(folder, name)).mkdir()
            with BROWSERS[name](home) as browser:
                played += play_in(name, browser, server.url, screenshots)
    sys.exit(not all(played))


def play_in(name: str, browser: Browser, site: str, screenshots: Path | None) -> list[bool]:
    """Whether each game's turn was played."""

    def photograph(game: str, step: str) -> None:
        if screenshots:
            screenshots.mkdir(parents=True, exist_ok=True)
            (screenshots / f"{name}-{game}-{step}.png").write_bytes(browser.screenshot())

    played = []
    with httpx.Client(base_url=f"{site}/api/v1", trust_env=False) as api:
        for game in TURNS:
            player = Player(browser, site, api, partial(photograph, game))
            try:
                player.starts(game)
                player.photograph("start")
                TURNS[game](player)
                failure = None
            except (DriverError, AssertionError) as error:
                failure = f"FAILED: {error}"
            player.photograph("failed" if failure else "played")
            click.echo(f"{name} {browser.version}, {game}: {failure or 'played a turn'}")
            played.append(not failure)
    return played


main()
