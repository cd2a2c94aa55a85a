"""The server's benchmarks. docs/hosts/performance.md has the method and the current figures."""

import argparse

from tests.bench import bots, crowd, footprint, hall, idle, latency, long_game, tap, turns, workshop
from workers.supervisor.processes import cores

SECTIONS = {
    "turns": turns.report,
    "latency": latency.report,
    "club-latency": latency.report_at_a_club,
    "bots": bots.report,
    "tap": tap.report,
    "idle": idle.report,
    "long-game": long_game.report,
    "crowd": crowd.report,
    "hall": hall.report_hall,
    "growth": hall.report_growth,
    "rebuild": crowd.report_rebuild,
    "memory": footprint.report_memory,
    "streams": footprint.report_streams,
    "personal-streams": footprint.report_personal_streams,
    "page": footprint.report_page,
    "simulate": workshop.report_simulate,
    "largest-boards": workshop.report_largest_boards,
    "trials": workshop.report_trials,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(SECTIONS)}; all by default")
parser.add_argument("--rounds", type=int, default=3, help="how often each measure is repeated")
parser.add_argument("--races", type=int, default=320, help="in each round of turns")
parser.add_argument("--web-processes", type=int, default=cores())
options = parser.parse_args()
if unknown := set(options.sections) - set(SECTIONS):
    parser.error(f"there is no section {min(unknown)}")
for name in options.sections or SECTIONS:
    print(f"\n== {name}", flush=True)
    for line in SECTIONS[name](options):
        print(line, flush=True)
