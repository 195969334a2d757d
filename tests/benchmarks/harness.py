"""What a bench_AREA.py is written with. Each one has `def races(bench: Bench) -> Iterator[Race]`."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Runner:
    """One program doing the work."""

    name: str
    command: Sequence[str | Path]
    # From its standard output, a value that every runner of the race must agree on. Not timed.
    answer: Callable[[str], Any]
    # For a program that times only a part of itself: those seconds, from its standard output.
    seconds: Callable[[str], float] | None = None
    # Called before each run. Not timed.
    prepare: Callable[[], None] | None = None
    # inquest-cli exits with 1 when it finds a fault.
    statuses: Sequence[int] = (0, 1)


@dataclass
class Race:
    """The same work, done by the product and by each peer."""

    title: str
    product: Runner
    peers: Sequence[Runner] = ()
    times_faster: float | None = None  # The goal, against each peer.
    within_seconds: float | None = None  # The goal, on the clock.
    expected: Any = None  # The answer, where it is known without a peer.


def fields(*paths: str) -> Callable[[str], list[int]]:
    """An `answer` of whole numbers from one JSON object: fields("implicit.pairs", "only_implicit")."""

    def read(output: str) -> list[int]:
        found = []
        for path in paths:
            value = json.loads(output)
            for key in path.split("."):
                value = value[int(key) if isinstance(value, list) else key]
            found.append(int(value))
        return found

    return read


def numbers(output: str) -> list[int]:
    """An `answer` of whole numbers from headerless CSV, row after row."""
    return [int(cell) for line in output.splitlines() if not line.startswith("Run Time") for cell in line.split(",")]


def literal(path: Path) -> str:
    """A path as an SQL string."""
    return "'" + str(path).replace("'", "''") + "'"


class Bench:
    """The programs, and the data that they run on."""

    def __init__(self, rows: int, scratch: Path, build: bool) -> None:
        self.rows = rows
        self.scratch = scratch
        self._build = build
        self._cache = Path(os.environ["INQUEST_BENCH_DATA"])
        self._duckdb = Path(os.environ["INQUEST_PEERS"], "bin/duckdb")
        self.python = Path(os.environ["INQUEST_PEERS"], "bin/python")  # It has Polars.
        if not (shutil.which("sqlite3") and shutil.which("time")):
            sys.exit("The benchmarks need Debian's packages sqlite3 and time.")
        if build and not (ROOT / "build/CMakeCache.txt").exists():
            subprocess.run(["cmake", "--preset", "release"], cwd=ROOT, stdout=sys.stderr, check=True)
        self.cli = self._built("inquest-cli", "bin")

    def _built(self, target: str, folder: str) -> Path:
        if self._build:
            subprocess.run(["cmake", "--build", ROOT / "build", "--target", target], stdout=sys.stderr, check=True)
        return ROOT / "build" / folder / target

    def program(self, name: str) -> Path:
        """The program made from NAME.cpp in this folder."""
        return self._built(f"bench_{name}", "tests/benchmarks")

    def duckdb(self, sql: str, answer: Callable[[str], Any] = numbers, setup: str = "") -> Runner:
        """DuckDB printing headerless CSV. Where there is a `setup`, only `sql` is timed."""
        command: list[str | Path] = [self._duckdb, "-init", os.devnull, "-bail", "-csv", "-noheader"]
        if not setup:
            return Runner("DuckDB", [*command, "-c", sql], answer, statuses=(0,))

        def seconds(output: str) -> float:
            return sum(float(line.split()[4]) for line in output.splitlines() if line.startswith("Run Time"))

        return Runner("DuckDB", [*command, "-c", setup, "-c", ".timer on", "-c", sql], answer, seconds, statuses=(0,))

    def polars(self, expression: str, answer: Callable[[str], Any] = numbers, imports: str = "sys") -> Runner:
        """Polars printing the row, if any, that `expression` gives."""
        program = (f"import time, polars as pl, {imports}; start = time.perf_counter(); frame = {expression}; "
                   "print('Run Time', time.perf_counter() - start); "
                   "frame is None or print(*frame.row(0), sep=',')")
        return self.polars_program(["-c", program], answer)

    def polars_program(self, arguments: Sequence[str | Path], answer: Callable[[str], Any] = numbers) -> Runner:
        """Python that first prints its own "Run Time", so that its start and its imports are not timed."""
        return Runner("Polars", [self.python, *arguments], answer, lambda output: float(output.split()[2]),
                      statuses=(0,))

    def case(self, **tables: Path) -> Path:
        """A case that holds these files under these names, for this run."""
        case = self.scratch / f"{'-'.join(tables)}.inquest"
        for name, table in ({} if case.exists() else tables).items():
            subprocess.run([self.cli, "import", case, table, "--table", name], check=True, stdout=subprocess.DEVNULL)
        return case

    def cached(self, name: str, recipe: str, write: Callable[[Path], object]) -> Path:
        """A file that `write` makes once for each `recipe`."""
        folder = self._cache / hashlib.sha256(f"{name}\n{recipe}".encode()).hexdigest()[:12]
        if not (folder / name).exists():
            print(f"Making {name}", file=sys.stderr)
            folder.mkdir(exist_ok=True)
            partial = folder / f"{os.getpid()}-{name}"
            write(partial)
            partial.rename(folder / name)
        return folder / name

    def table(self, name: str, query: str, options: str = "HEADER") -> Path:
        """The rows of a DuckDB query as a file. In it, `noise(i, seed)` is a fixed random number below 2^32."""
        noise = "CREATE MACRO noise(i, seed) AS (hash(i * 64 + seed) % 4294967296)::BIGINT"

        def write(path: Path) -> None:
            subprocess.run(self.duckdb(f"{noise}; COPY ({query}) TO {literal(path)} ({options})").command, check=True)

        return self.cached(name, query + options, write)

    def checkouts(self) -> Path:
        """id, hotel, guest, day, amount: distinct 19-digit ids in no order, some close enough to share a double."""
        return self.table("checkouts.csv", f"""
            SELECT {_long_id('i')} AS id, 'H' || noise(i, 2) % 5000 AS hotel, 'guest' || noise(i, 3) % 900000 AS guest,
                DATE '2024-03-01' + (noise(i, 4) % 30)::INT AS day, (noise(i, 5) % 90000 * 0.01) AS amount
            FROM range({self.rows}) AS t(i) ORDER BY noise(i, 6), i""")

    def surveys(self) -> Path:
        """primary_id, channel, day, score: half of the check-outs' ids, and as many that are not theirs."""
        return self.table("surveys.csv", f"""
            SELECT {_long_id(f'(i + i % 2 * ({self.rows} // 2 * 2))')} AS primary_id,
                ['sms', 'mail', 'app'][noise(i, 7) % 3 + 1] AS channel,
                DATE '2024-03-02' + (noise(i, 8) % 30)::INT AS day, noise(i, 9) % 11 AS score
            FROM range({self.rows}) AS t(i) ORDER BY noise(i, 10), i""")


def _long_id(number: str) -> str:
    return f"1830000000000000000 + {number} * 400 + noise({number}, 1) % 400"
