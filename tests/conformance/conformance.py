"""Starts the real engines, one at a time, and compares Inquest with them.

It records every join and cast of a seeded pool of values, and runs the SQL that Inquest writes. The engines are
installed from conda-forge with micromamba, in $INQUEST_ENGINES or else ~/.cache/inquest-engines (about 5 GB).
The exit status is 1 if anything differs.
"""
import argparse
import random
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from comparison import differences
from database import Database
from generated_sql import SqlCheck
from plans import plan_differences
from pool import Pool, make_pool, thinned
from product import Product
from recorder import Recorder, read_packed, write_packed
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


def kept_pool(folder: Path, arguments: argparse.Namespace) -> Pool:
    path = folder / "values.json.gz"
    if not path.exists():
        print(f"Seed {arguments.seed}")
        write_packed(path, make_pool(arguments.seed, arguments.strings))
    return read_packed(path)


def report(lines: Iterable[str]) -> int:
    count = 0
    for count, line in enumerate(lines, 1):
        print("  " + line, flush=True)
    return count


def check_engine(engine: str, product: Product, pool: Pool, folder: Path, only: str | None) -> int:
    """Returns the number of differences."""
    print(engine, flush=True)
    path, found = folder / f"{engine}.json.gz", 0
    with ExitStack() as running:
        if only != "values" or not path.exists():
            database = Database(engine, running.enter_context(start(engine)))
        if only != "sql" and not path.exists():
            write_packed(path, Recorder(database, pool).record())
        if only != "values":
            check, few = SqlCheck(product, database), thinned(pool, 150)
            found = sum(map(report, (check.steps(), check.recipes(), check.cases(ROOT / "tests/data/cases"),
                                     check.fixes(few), plan_differences(product, database, few))))
            print(f"  Inquest's SQL: {check.run} run, {check.absent} not expressible, {found} differences")
    if only != "sql":
        recording = read_packed(path)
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
        found = sum(check_engine(engine, product, pool, folder, arguments.only)
                    for engine in arguments.engine or STARTERS)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
