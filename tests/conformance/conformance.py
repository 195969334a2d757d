"""Starts the real engines, one at a time, and compares Inquest with them.

It records every join and cast of a seeded pool of values, and runs the SQL that Inquest writes. The engines are
installed from conda-forge with micromamba, in $INQUEST_ENGINES or else ~/.cache/inquest-engines (about 5 GB).
The exit status is 1 if anything differs.
"""
import argparse
import json
import random
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from comparison import differences
from database import Database
from generated_sql import SqlCheck
from pool import Pool, make_pool
from product import Product
from recorder import Record, Recorder
from servers import STARTERS, start

ROOT = Path(__file__).resolve().parents[2]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/conformance/run.sh", description=__doc__)
    parser.add_argument("--engine", action="append", choices=STARTERS, help="repeat it for several (default: all)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: a new one")
    parser.add_argument("--strings", type=int, default=500, help="how many random strings the pool has")
    parser.add_argument("--only", choices=["values", "sql"], help="only the joins and casts, or only Inquest's SQL")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="keep the pool and the recordings here; those that are there already are used again")
    parser.add_argument("--cli", type=Path, default=ROOT / "build/bin/inquest-cli", help="the program to check")
    return parser.parse_args()


def write_by_lines(path: Path, record: Record) -> None:
    """One line for each join or cast, so that a change shows in a diff."""
    def compact(value: object) -> str:
        return json.dumps(value, separators=(",", ":"))

    def lines(value: object) -> str:
        is_records = isinstance(value, list) and isinstance(value[0], dict)
        return "[\n" + ",\n".join(map(compact, value)) + "\n]" if isinstance(value, list) and is_records else compact(value)
    path.write_text("{" + ",\n".join(f"{compact(name)}:{lines(value)}" for name, value in record.items()) + "}\n")


def kept_pool(folder: Path, arguments: argparse.Namespace) -> Pool:
    path = folder / "values.json"
    if not path.exists():
        print(f"Seed {arguments.seed}")
        write_by_lines(path, make_pool(arguments.seed, arguments.strings))
    return dict(json.loads(path.read_text()))


def report(lines: Iterable[str]) -> int:
    count = 0
    for count, line in enumerate(lines, 1):
        print("  " + line, flush=True)
    return count


def check_engine(engine: str, product: Product, pool: Pool, folder: Path, only: str | None) -> int:
    """Returns the number of differences."""
    print(engine, flush=True)
    path, found = folder / f"{engine}.json", 0
    with ExitStack() as running:
        if only != "values" or not path.exists():
            database = Database(engine, running.enter_context(start(engine)))
        if only != "sql" and not path.exists():
            write_by_lines(path, Recorder(database, pool).record())
        if only != "values":
            check = SqlCheck(product, database)
            found = report(check.steps()) + report(check.recipes()) + report(check.cases(ROOT / "tests/data/cases"))
            print(f"  Inquest's SQL: {check.run} run, {check.absent} not expressible, {found} differences")
    if only != "sql":
        recording = json.loads(path.read_text())
        wrong = report(differences(product, recording, pool))
        print(f"  {recording['version']}: {len(recording['joins'])} joins and {len(recording['casts'])} casts of "
              f"{sum(map(len, pool.values()))} values, {wrong} differences")
        found += wrong
    return found


def main() -> int:
    arguments = parse_arguments()
    if not arguments.cli.exists():
        raise SystemExit(f"{arguments.cli} is missing. Build it, or name it with --cli.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        product, pool = Product(arguments.cli.resolve(), Path(scratch)), kept_pool(folder, arguments)
        found = sum(check_engine(engine, product, pool, folder, arguments.only) for engine in arguments.engine or STARTERS)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
