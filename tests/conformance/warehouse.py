"""Runs the warehouse's audit, backfill, sample and guard on the real engines, and compares them with what Inquest finds
in the same tables as exported files. On Trino it goes through Inquest's own client, under each engine's rules.

The engines are installed as for run.sh. The exit status is 1 if anything differs.
"""
import argparse
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import warehouse_scenarios as scenarios
from database import Database
from product import Product
from servers import STARTERS, QueryError, Workshop
from warehouse_client import ClientCheck, start_full_trino
from warehouse_scenarios import FRIENDS_KEY, SIDES, Scenario

ROOT = Path(__file__).resolve().parents[2]
COUNTS = ["left_rows", "right_rows", "pairs", "false_matches", "lost_matches", "result_rows", "affected_rows",
          "left_invisible", "right_invisible"]
HAVE_AES = ("hive-2.3", "spark-3.5", "spark-4", "mysql", "postgresql")


@dataclass
class Truth:
    """What Inquest finds in the exported tables."""
    outcome: str
    counts: dict[str, int]
    affected: set[int]
    fix_is_exact: bool


def find_truth(product: Product, scenario: Scenario, engine: str, files: list[Path]) -> Truth:
    export = product.folder / "affected.jsonl"
    export.unlink(missing_ok=True)
    join = product.ask("join", *files, "--on", "k=k", "--engine", engine, "--left-type", scenario.types[0],
                       "--right-type", scenario.types[1], "--kind", scenario.kind, "--export", export)
    written, fixed = join["implicit"], join["explicit"]
    rows = [json.loads(line) for line in export.read_text().splitlines()]
    counts = {name: written[name] for name in ("pairs", "false_matches", "lost_matches")}
    counts["result_rows"] = written["rows"]
    for side, file, logical in zip(SIDES, files, scenario.types):
        if logical == "string":
            counts[f"{side}_invisible"] = product.ask("scan", file, "--column", "k")["columns"][0]["affected_rows"]
    # Inquest's list also has the rows whose digits are lost for good, which no query can tell from any other.
    is_whole = not any(finding["cause"] in ("scientific-notation", "spreadsheet-15-digits", "truncated-key")
                       for finding in join["findings"])
    is_exact = fixed["outcome"] == "ok" and fixed["false_matches"] + fixed["lost_matches"] == 0
    return Truth(written["outcome"], counts, {int(row["id"]) for row in rows}, is_exact and is_whole)


class Trial:
    """One scenario on one server, under one engine's rules."""

    def __init__(self, product: Product, database: Database, scenario: Scenario, tables: list[str],
                 engine: str) -> None:
        self.product, self.database, self.scenario, self.engine = product, database, scenario, engine
        self.arguments: list[str | Path] = [*tables, *scenario.options, "--engine", engine]
        self.is_live = database.engine == "trino"
        self.pulls = 0

    def script(self, query: str, *options: str) -> dict[str, Any]:
        return self.product.ask("warehouse", "sql", query, *self.arguments, "--left-type", self.scenario.types[0],
                                "--right-type", self.scenario.types[1], *options, *["--on-trino"] * self.is_live)

    def run(self, statement: dict[str, str]) -> list[list[str | None]]:
        # Only the ids are fetched, since a key can hold the line break that ends one of Hive's rows.
        sql = statement["sql"].replace("SELECT t.*", "SELECT t.id").replace("'<key>'", f"'{FRIENDS_KEY}'")
        return self.database.server.query(sql)

    def live(self, *command: str | Path) -> dict[str, Any]:
        return self.product.ask("warehouse", *command, "--server", self.database.server.url, "--user", "conformance",
                                "--timeout", "600")

    def audit(self, *options: str) -> dict[str, int]:
        if self.is_live:
            return dict(self.live("audit", *self.arguments, *options)["counts"])
        row = self.run(self.script("audit", *options)["statements"][0])[0]
        return {name: int(str(cell)) for name, cell in zip(COUNTS, row)}

    def pull(self, query: str, *options: str) -> tuple[set[int], list[Path]]:
        """The ids of the left rows, and both tables as Inquest reads them."""
        self.pulls += 1
        if self.is_live:
            case = Path(tempfile.mkdtemp(dir=self.product.folder)) / "pulled.inquest"
            tables = self.live("pull", "sample" if query == "sample" else "suspects", *self.arguments, "--into", case,
                               *options)["tables"]
            ids = self.product.ask("sql", case, f"SELECT id FROM {tables[0]['table']}")["rows"]
            if "--prepared" not in self.scenario.options:
                return {int(row[0]) for row in ids}, [Path(f"{case}:{table['table']}") for table in tables]
            both = [ids, self.product.ask("sql", case, f"SELECT id FROM {tables[1]['table']}")["rows"]]
        else:
            both = [self.run(statement) for statement in self.script(query, *options)["statements"]]
        chosen = [{int(str(row[0])) for row in rows} for rows in both]
        return chosen[0], [self.rows_of(file, ids) for file, ids in zip(self.scenario.files, chosen)]

    def rows_of(self, file: Path, ids: set[int]) -> Path:
        part = file.with_name(f"part{self.pulls}-{file.name}")
        header, body = file.read_bytes().split(b"\n", 1)
        records = re.finditer(rb'(\d+),(?:"(?:[^"]|"")*"|[^"\n]*)\n', body)
        part.write_bytes(header + b"\n" + b"".join(record[0] for record in records if int(record[1]) in ids))
        return part

    def truth_of(self, files: list[Path]) -> Truth:
        return find_truth(self.product, self.scenario, self.engine, files)

    def audit_differences(self, truth: Truth) -> Iterator[str]:
        counts = self.audit()
        print(f"    {' '.join(f'{name}={counts[name]}' for name in COUNTS)}", flush=True)
        expected = truth.counts | ({"affected_rows": len(truth.affected)} if truth.fix_is_exact else {})
        yield from (f"the audit has {name} {counts[name]}, not {count}" for name, count in expected.items()
                    if counts[name] != count)

    def backfill_differences(self, truth: Truth) -> Iterator[str]:
        suspects: list[Path] = []
        if self.scenario.generated and not self.is_live:
            ids = {int(str(row[0])) for row in self.run(self.script("backfill")["statements"][0])}
        else:
            ids, suspects = self.pull("backfill")
        print(f"    backfill: {len(ids)} rows", flush=True)
        if ids != truth.affected:
            yield f"the backfill differs in the rows {sorted(ids ^ truth.affected)[:10]}"
        elif ids and suspects and self.scenario.kind in ("inner", "left"):
            found = self.truth_of(suspects).counts
            yield from (f"the suspects have {name} {found[name]}, not {truth.counts[name]}"
                        for name in ("false_matches", "lost_matches") if found[name] != truth.counts[name])

    def guard_differences(self, truth: Truth) -> Iterator[str]:
        sql = self.script("guard")["statements"][0]["sql"]
        # As dbt wraps it. Hive takes no WITH inside a query, and would end a row at a line break in a key.
        sql = (sql.replace("\nSELECT key_1, count", "\nSELECT count") if self.database.engine == "hive-2.3"
               else f"SELECT left_rows FROM ({sql}) g")
        guarded = sum(int(str(row[0])) for row in self.run({"sql": sql}))
        if guarded != len(truth.affected):
            yield f"the guard stands for {guarded} rows, not {len(truth.affected)}"

    def sample_differences(self, truth: Truth) -> Iterator[str]:
        """Each part has the faults of its own rows, and all the parts together have all the faults."""
        one_in, totals = self.scenario.one_in, dict.fromkeys(("pairs", "false_matches", "lost_matches"), 0)
        for part in range(1 if self.scenario.generated else one_in):
            ids, files = self.pull("sample", "--one-in", str(one_in), "--part", str(part))
            found = self.truth_of(files)
            totals = {name: total + found.counts[name] for name, total in totals.items()}
            is_large = len(truth.affected) > 1000
            if is_large:
                print(f"    part {part} of {one_in}: {len(ids)} left rows, {len(found.affected)} affected", flush=True)
            if is_large and (found.affected != truth.affected & ids or not found.affected):
                yield f"part {part} has {len(found.affected)} affected rows, not {len(truth.affected & ids)}"
        # A few rows alone can suggest a repair that the whole tables speak against.
        if len(truth.affected) <= 1000:
            totals["lost_matches"] = min(totals["lost_matches"], truth.counts["lost_matches"])
        if not self.scenario.generated:
            yield from (f"the parts add up to {name} {total}, not {truth.counts[name]}"
                        for name, total in totals.items() if total != truth.counts[name])

    def differences(self, whole: bool) -> Iterator[str]:
        truth = self.truth_of(self.scenario.files)
        if truth.outcome == "rejected":
            if truth.fix_is_exact and "--case" in self.scenario.options:
                counts = self.audit("--with-fix")
                print(f"    refused as written; with its fix, pairs={counts['pairs']}", flush=True)
                errors = counts["false_matches"] + counts["lost_matches"]
                if errors > 0 and not self.script("audit", "--with-fix")["caveats"]:
                    yield f"the fix has {counts}"
            return
        if caveats := [line for line in self.script("audit")["caveats"] if "<key>" not in line]:
            print(f"    runs, to pairs={self.audit()['pairs']}, but is not compared: {caveats[0]}", flush=True)
            return
        yield from self.audit_differences(truth)
        if whole:
            if truth.fix_is_exact:
                yield from self.backfill_differences(truth)
            if truth.fix_is_exact and not self.scenario.generated:
                yield from self.guard_differences(truth)
            yield from self.sample_differences(truth)


def rules_to_try(server: str, scenario: Scenario) -> list[tuple[str, bool]]:
    """Each with whether to go beyond the audit, which on Hive, Spark and Trino takes too long for every one."""
    is_main = scenario.name.startswith(("questionnaires", "friends", "generated"))
    if scenario.name == "friends-encrypted-there":
        return [(server, False)] if server in HAVE_AES else []
    if scenario.name == "questionnaires-decimal":
        return [(server, True)] if server.startswith("spark") else []
    if scenario.name == "awkward-wide" and server == "sqlite":  # It cannot hold the digits.
        return []
    if server in ("sqlite", "duckdb", "mysql", "postgresql"):
        return [(server, True)]
    if scenario.reported_on:
        return [(scenario.reported_on, False)] if server in ("trino", scenario.reported_on) else []
    if server == "trino" and scenario.name in ("awkward-inner", "awkward-decimal", "awkward-wide", "awkward-char"):
        return [(engine, False) for engine in STARTERS]
    return [("hive-2.3" if server == "trino" else server, is_main or scenario.name == "awkward-null")]


def check_scenario(product: Product, database: Database, scenario: Scenario) -> int:
    trials = rules_to_try(database.engine, scenario)
    if not trials:
        return 0
    tables = [("memory.default." if database.engine == "trino" else "") + f"{side}_keys" for side in SIDES]
    for index, table in enumerate(tables):
        database.server.query(f"DROP TABLE IF EXISTS {table}")
        if scenario.generated:
            scenarios.generate_keys(database, table, scenario.generated[index])
        else:
            scenarios.load_keys(database, table, scenario.types[index], scenario.keys[index])
    found = 0
    for engine, whole in trials:
        print(f"  {scenario.name}" + f", by the rules of {engine}" * (engine != database.engine), flush=True)
        try:
            lines = list(Trial(product, database, scenario, tables, engine).differences(whole))
        except QueryError as error:
            lines = [f"a query fails: {error}"]
        for line in lines:
            print(f"    DIFFERENT: {line}", flush=True)
        found += len(lines)
    return found


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/conformance/warehouse.sh", description=__doc__)
    parser.add_argument("--engine", action="append", choices=STARTERS, help="repeat it for several (default: all)")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the scenarios whose names it finds")
    parser.add_argument("--rows", type=int, default=10_000_000, choices=[0, 100_000, 1_000_000, 10_000_000],
                        help="how many rows Trino and Spark 3.5 generate")
    parser.add_argument("--cli", type=Path, default=ROOT / "build/bin/inquest-cli", help="the program to check")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    found = 0
    with tempfile.TemporaryDirectory() as scratch:
        product = Product(arguments.cli.resolve(), Path(scratch))
        listed = scenarios.chosen(product, ROOT / "tests/data/cases", arguments.only)
        for engine in arguments.engine or STARTERS:
            chosen = list(listed)
            if engine in ("trino", "spark-3.5") and arguments.rows and re.search(arguments.only, "generated"):
                right_type = "bigint" if engine == "trino" else "decimal(19,0)"
                chosen.append(scenarios.generated(product, arguments.rows, right_type))
            with Workshop() as shop:
                is_large = any(scenario.generated for scenario in chosen)
                server = start_full_trino(shop, is_large) if engine == "trino" else STARTERS[engine](shop)
                print(f"{engine} {server.version}", flush=True)
                database = Database(engine, server)
                if engine == "trino" and re.search(arguments.only, "client"):
                    for line in ClientCheck(product, server, shop.folder).differences():
                        print(f"    DIFFERENT: {line}", flush=True)
                        found += 1
                found += sum(check_scenario(product, database, scenario) for scenario in chosen)
    print(f"{found} differences")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
