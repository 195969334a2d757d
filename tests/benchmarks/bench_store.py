"""Loading a file into a case, and reading it back."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from harness import Bench, Race, Runner, numbers


def sampled_rows(database: Path) -> tuple[int, str]:
    """The number of rows, and a hash of every 997th. The peer has no NULL, so that counts as empty."""
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute("SELECT max(rowid) FROM t").fetchone()[0]
        sample = [[cell or "" for cell in connection.execute("SELECT * FROM t WHERE rowid = ?", [row]).fetchone()]
                  for row in range(1, rows + 1, 997)]
    return rows, hashlib.sha256(repr(sample).encode()).hexdigest()


def import_race(bench: Bench, title: str, table: Path) -> Race:
    case, database = bench.scratch / "import.inquest", bench.scratch / "import.sqlite"
    return Race(
        title,
        Runner("Inquest", [bench.cli, "import", case, table, "--table", "t"], lambda _: sampled_rows(case),
               prepare=lambda: case.unlink(missing_ok=True), statuses=(0,)),
        [Runner("sqlite3 .import", ["sqlite3", database, f'.import --csv "{table}" t'],
                lambda _: sampled_rows(database), prepare=lambda: database.unlink(missing_ok=True), statuses=(0,))],
        times_faster=4)


def view_races(bench: Bench) -> Iterator[Race]:
    """The peer is the query that a database browser would send for the same file."""
    case = bench.case(t=bench.checkouts())

    def race(title: str, arguments: list[str], clause: str) -> Race:
        sql = f"""CREATE TEMP TABLE shown AS SELECT rowid AS source FROM t {clause};
            SELECT max(rowid), (SELECT source FROM shown WHERE rowid = (SELECT max(rowid) FROM shown) / 2 + 1)
            FROM shown"""
        return Race(title, Runner("Inquest", [bench.program("table_view"), f"{case}:t", *arguments], numbers,
                                  statuses=(0,)),
                    [Runner("sqlite3", ["sqlite3", "-csv", case, sql], numbers, statuses=(0,))], times_faster=2)

    yield race("Sort a stored table by 19-digit ids", ["sort", "id"], "ORDER BY CAST(id AS INTEGER), rowid")
    yield race("Sort a stored table by text", ["sort", "guest"], "ORDER BY guest, rowid")
    anywhere = " OR ".join(f"{column} LIKE '%471%'" for column in ["id", "hotel", "guest", "day", "amount"])
    yield race("Search all columns of a stored table", ["search", "471"], f"WHERE {anywhere}")


def races(bench: Bench) -> Iterator[Race]:
    yield import_race(bench, "Import 5 columns", bench.checkouts())

    wide = ", ".join(f"(i * {7919 + 2 * column}) % {10 ** (1 + column % 6)} AS c{column}" for column in range(200))
    yield import_race(bench, "Import 200 columns, a 40th of the rows",
                      bench.table("wide.csv", f"SELECT {wide} FROM range({bench.rows // 40}) AS t(i)"))

    yield import_race(bench, "Import long quoted text, a 5th of the rows", bench.table("quoted.csv", f"""
        SELECT i AS id, repeat('前台很好, "very" ' || noise(i, 1), noise(i, 2) % 12 + 1) || chr(10) AS review
        FROM range({bench.rows // 5}) AS t(i)"""))

    yield from view_races(bench)
