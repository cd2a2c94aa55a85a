"""The long run: `python -m tests.faults --faults 200 --seed 1`."""

import io
import sys
import tempfile
import time
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from random import Random

import click

from tests.faults import harness
from tests.faults.checks import commands_in, findings


@click.command()
@click.option("--faults", default=200, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=1, show_default=True, help="Fixes the faults' order, not timing.")
def main(faults, seed):
    """Play on a real server while killing its parts, then check that nothing was lost."""
    random, began, logs = Random(seed), time.monotonic(), io.StringIO()
    planned, found = harness.schedule(faults, random), ["The run did not reach its end."]

    def tell(number, fault):
        click.echo(f"{time.monotonic() - began:4.0f} s  {number}/{faults} {fault}", err=True)

    try:
        with tempfile.TemporaryDirectory() as folder, redirect_stdout(logs):
            evidence, retries = harness.run(Path(folder), planned, random, tell)
        found = findings(evidence)
    finally:
        if found:
            click.echo(logs.getvalue())
    entries = [entry for stream in evidence.streams.values() for entry in stream]
    unprompted = sum(1 for e in entries if e.cause and not e.cause.by and e.cause.seat is not None)
    timeouts = commands_in(entries, "time_out")
    for name, value in {
        "Faults": ", ".join(f"{n} {kind}" for kind, n in Counter(planned).most_common()),
        "Seconds": round(time.monotonic() - began),
        "Answered commands": len(evidence.answers),
        "Requests sent again": retries,
        "Games": len(evidence.exports),
        "Tournaments": len(evidence.tables),
        "Bot moves": unprompted - timeouts,
        "Timeouts": timeouts,
        "Hidings of finished games": evidence.hidings.total(),
        "Trials": len(evidence.trials),
        "Bans, erasures, renames and deletions under a kill": 4 * len(evidence.departures),
    }.items():
        click.echo(f"{name}: {value}")
    click.echo("\n".join(found) or "Nothing was lost or doubled.")
    sys.exit(bool(found))


main()
