"""`velodrome replay` reads a record, with no server and no Redis."""

from typing import BinaryIO

import click

from domain.messages import Refusal, msg
from projections.language import LANGUAGES, localize
from projections.record import open_record, story
from workers.cli.options import flag


@click.command()
@click.argument("file", type=click.File("rb"))
@flag("--language", "The language of the story.", default="en", type=click.Choice(list(LANGUAGES)))
def replay(file: BinaryIO, language: str) -> None:
    """Check a game's record, and print its story."""
    try:
        record, verified = open_record(file.read())
    except Refusal as refusal:
        raise click.ClickException(printable(localize(refusal.reason, language))) from None
    verdict = (
        msg("Verified: every command was judged again.")
        if verified
        else msg("Unverified: it was played under an older revision of the rules.")
    )
    for line in [*story(record, language), localize(verdict, language)]:
        click.echo(printable(line))


def printable(line: str) -> str:
    """Blank the control characters in a stranger's text, since a terminal would obey them."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
