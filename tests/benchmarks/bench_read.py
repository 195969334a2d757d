"""Reading one column of each format, as a join does."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Bench, Race, Runner, fields, literal, numbers

SHEET_ROWS = 1_048_575
DRAWN_ROWS = 1_000_000  # Their limit is 128 MiB.
# The build with Apache Arrow: see docs/install.md.
ARROW_CLI = Path(os.environ.get("INQUEST_ARROW_CLI", ROOT / "build-conda/bin/inquest-cli"))
TOTALS = ".select(pl.len(), pl.first().str.len_bytes().cast(pl.Int64).sum().alias('bytes')).lazy().collect()"


def read_race(bench: Bench, title: str, table: Path, duckdb: str = "", polars: str = "", column: str = "id",
              encoding: str = "") -> Race:
    """`duckdb` and `polars` are calls that read the file {}."""
    peers = []
    if duckdb:
        peers.append(bench.duckdb(f"SELECT count(*), sum(strlen({column})) FROM {duckdb.format(literal(table))}"))
    if polars:
        peers.append(bench.polars(f"pl.{polars.format(repr(str(table)))}.select('{column}'){TOTALS}"))
    product = Runner("Inquest", [bench.program("scan"), table, column, encoding], numbers, statuses=(0,))
    return Race(f"Read {title}", product, peers, times_faster=2)


def converted(bench: Bench, name: str, source: Path, *command: str | Path) -> Path:
    """What a command makes of `source`. Its last two arguments are that, and the file to write."""
    return bench.cached(name, f"{source} {command[1:]}",
                        lambda path: subprocess.run([*command, source, path], check=True))


def text_races(bench: Bench) -> Iterator[Race]:
    rows = f"FROM read_csv({literal(bench.checkouts())}, all_varchar = true)"
    duckdb, polars = "read_csv({}, all_varchar = true)", "scan_csv({}, infer_schema=False)"
    yield read_race(bench, "CSV", bench.checkouts(), duckdb, polars)
    yield read_race(bench, "CSV, every cell quoted", bench.table("all-quoted.csv", rows, "HEADER, FORCE_QUOTE *"),
                    duckdb, polars)
    yield read_race(bench, "TSV", bench.table("tabs.tsv", rows, "HEADER, DELIMITER '\t'"), duckdb,
                    r"scan_csv({}, infer_schema=False, separator='\t')")
    yield read_race(bench, "Hive text", bench.table("hive.txt", rows, "HEADER false, DELIMITER '\x01'"),
                    "read_csv({}, all_varchar = true, header = false, delim = '\x01', names = ['column1', 'b'])",
                    r"scan_csv({}, infer_schema=False, has_header=False, separator='\x01', new_columns=['column1'])",
                    "column1")
    yield read_race(bench, "gzip", bench.table("packed.csv.gz", rows), duckdb, polars)
    yield read_race(bench, "a folder of 30 parts", bench.table("parts", rows, "HEADER, PARTITION_BY day"),
                    "read_csv({} || '/*/*.csv', all_varchar = true)", "scan_csv({} + '/*/*.csv', infer_schema=False)")

    chinese = bench.table("guests.csv", f"""
        SELECT i AS id, chr(19968 + (noise(i, 1) % 20000)::INT) || chr(19968 + (noise(i, 2) % 20000)::INT) AS name,
            ['北京市朝阳区', '上海市浦东新区', '深圳市南山区'][noise(i, 3) % 3 + 1] || i % 500 || '号' AS address
        FROM range({bench.rows}) AS t(i)""")
    for encoding, reader in [("GBK", ""), ("UTF-16", "read_csv({}, all_varchar = true, encoding = 'utf-16')")]:
        table = converted(bench, "encoded.csv", chinese, "sh", "-c", f'iconv -f UTF-8 -t {encoding} "$0" > "$1"')
        yield read_race(bench, f"Chinese in {encoding}", table, reader,
                        f"read_csv({{}}, infer_schema=False, columns=['name'], encoding='{encoding}')", "name",
                        encoding)

    duckdb = "read_json({}, columns = {{id: 'VARCHAR'}})"
    yield read_race(bench, "JSON Lines", bench.table("lines.jsonl", rows, "FORMAT json"), duckdb,
                    "scan_ndjson({}, schema={{'id': pl.String}})")
    yield read_race(bench, "a JSON array", bench.table("array.json", rows, "FORMAT json, ARRAY"), duckdb)

    first = bench.table("first.csv", f"{rows} LIMIT {DRAWN_ROWS}")
    drawn = converted(bench, "drawn.txt", first, "sh", "-c",
                      """sqlite3 -table :memory: ".import --csv '$0' t" 'SELECT * FROM t' > "$1" """)
    # No peer knows the format, so this one is told where the cells are.
    yield read_race(bench, "a drawn table, up to a million rows", drawn, """(SELECT trim(column1) AS id
        FROM read_csv({}, delim = '|', skip = 3, header = false, all_varchar = true, ignore_errors = true))""")


def binary_races(bench: Bench) -> Iterator[Race]:
    database = converted(bench, "checkouts.sqlite", bench.checkouts(), "sh", "-c",
                         """sqlite3 "$1" ".import --csv '$0' t" """)
    race = read_race(bench, "SQLite", database)
    race.peers = [Runner("sqlite3", ["sqlite3", "-csv", database, "SELECT count(*), sum(length(id)) FROM t"], numbers)]
    yield race

    def written(name: str, code: str) -> Path:
        return converted(bench, name, bench.checkouts(), bench.python, "-c", f"""import sys, polars as pl
frame, path = pl.read_csv(sys.argv[1], schema_overrides={{'id': pl.String}}, try_parse_dates=True), sys.argv[2]
{code}""")

    yield read_race(bench, "xlsx, up to a full sheet",
                    written("checkouts.xlsx", f"frame.head({SHEET_ROWS}).write_excel(path)"),
                    polars="read_excel({}, columns=['id'])")

    if not ARROW_CLI.exists():
        print(f"Parquet and ORC are left out: there is no {ARROW_CLI}.", file=sys.stderr)
        return
    parquet = written("checkouts.parquet", "frame.write_parquet(path)")
    orc = written("checkouts.orc", "import pyarrow.orc; pyarrow.orc.write_table(frame.to_arrow(compat_level="
                                   "pl.CompatLevel.oldest()), path)")
    counts = ".select(pl.len(), pl.col('id').str.contains('[^!-~]').sum()).lazy().collect()"
    for title, table, peers in [
        ("Parquet", parquet, [
            bench.duckdb(f"SELECT count(*), count_if(regexp_matches(id, '[^!-~]')) FROM {literal(parquet)}"),
            bench.polars(f"pl.scan_parquet({str(parquet)!r}){counts}")]),
        ("ORC", orc, [bench.polars(f"pl.from_arrow(orc.read_table({str(orc)!r}, ['id'])){counts}",
                                   imports="pyarrow.orc as orc")]),
    ]:
        product = Runner("Inquest", [ARROW_CLI, "scan", table, "--column", "id", "--json"],
                         fields("rows", "columns.0.affected_rows"))
        yield Race(f"Read {title}, and scan it", product, peers, times_faster=2)


def races(bench: Bench) -> Iterator[Race]:
    yield from text_races(bench)
    yield from binary_races(bench)
