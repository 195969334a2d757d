"""Runs each bench_AREA.py beside this file, and prints a table. Start it through run.sh."""

import argparse
import importlib
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import Bench, Race, Runner

HEADINGS = ["Work", "Inquest", "Memory", "Peer", "Time", "Memory", "Speed", "Goal", "Answers"]


@dataclass
class Run:
    seconds: float
    megabytes: float
    answer: Any


def run_once(runner: Runner) -> Run:
    if runner.prepare:
        runner.prepare()
    with tempfile.TemporaryFile() as out, tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        # A child of this program would inherit its peak memory.
        process = subprocess.run(["time", "--quiet", "--format=%M", "--output", peak.name, *runner.command],
                                 stdin=subprocess.DEVNULL, stdout=out, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - start
        if process.returncode not in runner.statuses:
            sys.exit(f"{runner.name} ended with status {process.returncode}: {process.stderr.decode(errors='replace')}")
        out.seek(0)
        output = out.read().decode(errors="replace")
        megabytes = int(peak.read()) / 1024
    return Run(runner.seconds(output) if runner.seconds else seconds, megabytes, runner.answer(output))


def median_seconds(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def figures(runs: list[Run]) -> list[str]:
    return [f"{median_seconds(runs):.3f} s", f"{max(run.megabytes for run in runs):.0f} MiB"]


def goal(race: Race, seconds: float, speed: float | None) -> str:
    goals = []
    if race.times_faster and speed:
        goals.append(f"{race.times_faster:g}x {'met' if speed >= race.times_faster else 'MISSED'}")
    if race.within_seconds:
        goals.append(f"{race.within_seconds:g} s {'met' if seconds <= race.within_seconds else 'MISSED'}")
    return ", ".join(goals)


def agreement(race: Race, runs: list[Run], against_peer: bool) -> str:
    answers = [run.answer for run in runs] + ([] if race.expected is None else [race.expected])
    if any(answer != answers[0] for answer in answers):
        print(f"{race.title}: the answers differ: {answers}", file=sys.stderr)
        return "DIFFER"
    return "agree" if against_peer or race.expected is not None else "unchecked"


def run_race(race: Race, rounds: int) -> list[list[str]]:
    print(f"Timing: {race.title}", file=sys.stderr)
    run_once(race.product)  # It brings the files into the page cache.
    # Taking turns spreads a change in the machine's load over all of them.
    turns = [[run_once(runner) for runner in [race.product, *race.peers]] for _ in range(rounds)]
    ours, *theirs = (list(runs) for runs in zip(*turns))
    seconds = median_seconds(ours)
    if not race.peers:
        return [[race.title, *figures(ours), "", "", "", "", goal(race, seconds, None), agreement(race, ours, False)]]
    lines = []
    for peer, runs in zip(race.peers, theirs):
        speed = median_seconds(runs) / seconds
        lines.append([race.title, *figures(ours), peer.name, *figures(runs), f"{speed:.1f}x",
                      goal(race, seconds, speed), agreement(race, ours + runs, True)])
    return lines


def run_areas(arguments: argparse.Namespace, areas: list[str], rows: int) -> list[list[str]]:
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=os.environ["INQUEST_BENCH_DATA"]) as scratch:
        bench = Bench(rows, Path(scratch), not arguments.no_build)
        return [line for area in areas for race in importlib.import_module(f"bench_{area}").races(bench)
                if arguments.only in race.title for line in run_race(race, arguments.runs)]


def growth(smaller: list[list[str]], larger: list[list[str]]) -> list[list[str]]:
    def times(before: str, after: str) -> str:
        return f"{float(after.split()[0]) / max(float(before.split()[0]), 0.001):.1f}x"

    by_work = {before[0]: [before[0], *map(times, before[1:3], after[1:3])] for before, after in zip(smaller, larger)}
    return list(by_work.values())


def print_table(headings: list[str], lines: list[list[str]]) -> None:
    widths = [max(len(cell) for cell in column) for column in zip(headings, *lines)]
    for line in [headings, ["-" * width for width in widths], *lines]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths)) + " |")
    print(flush=True)


def main() -> int:
    areas = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(
        prog="run.sh", description="Times Inquest beside its peers. Exits with 1 if their answers differ.",
        epilog="INQUEST_BENCH_DATA names the folder that keeps the data, and INQUEST_PEERS the peers' environment.")
    parser.add_argument("area", nargs="*", help=f"some of: {', '.join(areas)} (default: all)")
    parser.add_argument("--rows", type=int, nargs="+", default=[1_000, 1_000_000, 10_000_000],
                        help="rows in each table, for one run after another (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=3, help="runs to take the median of (default: %(default)s)")
    parser.add_argument("--only", default="", metavar="WORDS", help="only the work whose title has these words")
    parser.add_argument("--no-build", action="store_true", help="use the programs as they are")
    arguments = parser.parse_args()
    if unknown := set(arguments.area) - set(areas):
        parser.error(f"no such area: {', '.join(sorted(unknown))}")

    tables = {}
    for rows in arguments.rows:
        tables[rows] = run_areas(arguments, arguments.area or areas, rows)
        print(f"{rows:,} rows, median of {arguments.runs}, {os.cpu_count()} cores\n")
        print_table(HEADINGS, tables[rows])
    for fewer, more in itertools.pairwise(tables):
        print(f"Growth from {fewer:,} to {more:,} rows\n")
        print_table(["Work", "Time", "Memory"], growth(tables[fewer], tables[more]))
    return 1 if any("DIFFER" in line for lines in tables.values() for line in lines) else 0


if __name__ == "__main__":
    sys.exit(main())
