"""Queries, exports, casts, reports and the warehouse's SQL."""

import hashlib
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Race, Runner, literal, numbers


def digest_and_remove(path: Path) -> str:
    with path.open("rb") as file:
        path.unlink()
        return hashlib.file_digest(file, "sha256").hexdigest()


def sql_races(bench: Bench, case: Path) -> Iterator[Race]:
    """A query runs on SQLite by design, so the goal is to add nothing to that."""
    query = "SELECT count(*), sum(n * n) FROM (SELECT count(*) AS n FROM t GROUP BY hotel)"
    yield Race("Query: group a stored table",
               Runner("Inquest", [bench.cli, "sql", case, query, "--json"],
                      lambda output: [int(cell) for cell in json.loads(output)["rows"][0]], statuses=(0,)),
               [Runner("sqlite3", ["sqlite3", "-csv", case, query], numbers, statuses=(0,))], times_faster=1)

    printed = bench.scratch / "printed.json"

    def printing(name: str, *command: str | Path) -> Runner:
        """Into a file: only the end of it is compared."""
        return Runner(name, ["sh", "-c", 'exec "$@" > "$0"', printed, *command], statuses=(0,),
                      answer=lambda _: re.findall(rb"\d{19}", subprocess.check_output(["tail", "-c999", printed]))[-5:])

    yield Race("Query: print every row as JSON",
               printing("Inquest", bench.cli, "sql", case, "SELECT * FROM t", "--json"),
               [printing("sqlite3", "sqlite3", "-json", case, "SELECT * FROM t")], times_faster=2)


def export_races(bench: Bench, case: Path) -> Iterator[Race]:
    """DuckDB exports a table of its own database."""
    def load(path: Path) -> None:
        subprocess.run(bench.duckdb(f"""ATTACH {literal(path)} AS d;
            CREATE TABLE d.t AS FROM read_csv({literal(bench.checkouts())}, all_varchar = true)""").command, check=True)

    database = bench.cached("checkouts.duckdb", str(bench.checkouts()), load)

    def export(file: Path, query: str = "SELECT * FROM t") -> list[str | Path]:
        return [bench.cli, "sql", case, query, "--output", file, "--replace"]

    for title, file in [("CSV", bench.scratch / "out.csv"), ("JSON Lines", bench.scratch / "out.jsonl")]:
        def answer(_: str, file: Path = file) -> str:
            return digest_and_remove(file)

        peers = [bench.duckdb(f"ATTACH {literal(database)} AS d (READ_ONLY); COPY d.t TO {literal(file)}", answer)]
        if title == "CSV":
            peers.append(Runner("sqlite3", ["sqlite3", "-csv", "-header", "-newline", "\n", case,
                                            f".once {literal(file)}", "SELECT * FROM t"], answer, statuses=(0,)))
        yield Race(f"Export {title}", Runner("Inquest", export(file), answer, statuses=(0,)), peers, times_faster=2)

    # The peer takes a minute for a full sheet.
    rows, book = min(bench.rows, 100_000), bench.scratch / "out.xlsx"

    def cells(_: str) -> bytes:
        reader = bench.polars(f"pl.read_excel({str(book)!r}).hash_rows().to_frame().sum()")
        return subprocess.check_output(reader.command).split()[-1]

    yield Race("Export xlsx, up to 100,000 rows",
               Runner("Inquest", export(book, f"SELECT * FROM t LIMIT {rows}"), cells, statuses=(0,)),
               [bench.polars(f"pl.read_csv({str(bench.checkouts())!r}, infer_schema=False, n_rows={rows})"
                             f".write_excel({str(book)!r}) and None", cells)], times_faster=2)


def cast_race(bench: Bench, column: str, to: str) -> Race:
    """One value in a hundred is spoilt. Both count the values that DuckDB's cast fails on."""
    table = bench.table("spoilt.csv", f"""
        SELECT if(hash(guest) % 100 = 0, '?', '') || COLUMNS('^(id|day|amount)$')
        FROM read_csv({literal(bench.checkouts())}, all_varchar = true)""")

    def failing(output: str) -> list[int]:
        return [int(count.replace(",", "")) for count in re.findall(r"fails the cast .* on ([\d,]+) row", output)]

    return Race(f"Cast text to {to}",
                Runner("Inquest", [bench.cli, "cast", table, "--column", column, "--engine", "duckdb", "--from",
                                   "string", "--to", to], failing),
                [bench.duckdb(f"""SELECT count_if(TRY_CAST({column} AS {to}) IS NULL)
                    FROM read_csv({literal(table)}, all_varchar = true)""")], times_faster=2)


def whole_case_races(bench: Bench) -> Iterator[Race]:
    """No peer does these. Each has to arrive at the number of pairs that DuckDB counts."""
    def count(query: str, below: int = 2 ** 63) -> int:
        views = "".join(f"""CREATE VIEW {name} AS SELECT {column}::{kind} AS id
                            FROM read_csv({literal(path)}, all_varchar = true) WHERE {column}::BIGINT < {below};"""
                        for name, column, kind, path in [("l", "id", "VARCHAR", bench.checkouts()),
                                                         ("r", "primary_id", "BIGINT", bench.surveys())])
        return int(subprocess.check_output(bench.duckdb(views + query).command))

    pairs = "SELECT count(*) FROM l JOIN r USING (id)"
    case, report = bench.case(checkouts=bench.checkouts(), surveys=bench.surveys()), bench.scratch / "report.md"
    yield Race("Report on two tables: guess the join, try 8 engines, scan",
               Runner("Inquest", [bench.cli, "report", case, "--output", report],
                      lambda _: f" {count(pairs):,} " in report.read_text(), statuses=(0,)), expected=True)

    few = 1_830_000_000_010_000_000  # The SQL is the same for any number of rows.
    yield Race("Write the warehouse's audit",
               Runner("Inquest", [bench.cli, "warehouse", "sql", "audit", "l", "r", "--on", "id", "--engine", "duckdb",
                                  "--left-type", "string", "--right-type", "bigint"],
                      lambda sql: count(f"SELECT pairs FROM ({sql.strip().rstrip(';')})", few), statuses=(0,)),
               within_seconds=0.1, expected=count(pairs, few))


def races(bench: Bench) -> Iterator[Race]:
    case = bench.case(t=bench.checkouts())
    yield from sql_races(bench, case)
    yield from export_races(bench, case)
    for column, to in [("id", "bigint"), ("amount", "double"), ("day", "date")]:
        yield cast_race(bench, column, to)
    yield from whole_case_races(bench)
