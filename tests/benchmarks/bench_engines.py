"""The join's verdict under each engine but Hive, which the other areas use."""

from collections.abc import Iterator
from dataclasses import replace

from bench_join import EMAILS, IDS, emails
from harness import Bench, Race
from join_race import join_race


def races(bench: Bench) -> Iterator[Race]:
    exact = replace(IDS, written=IDS.fixed, fixed=None)
    refused = replace(IDS, written=None)
    for engine, key in {"spark-3.5": exact, "spark-4": exact, "trino": refused, "mysql": IDS, "postgresql": refused,
                        "sqlite": exact, "duckdb": exact}.items():
        yield join_race(bench, f"Join 19-digit ids under {engine}", [bench.checkouts(), bench.surveys()], [key], engine)
    yield join_race(bench, "Join text keys under mysql's collation", emails(bench),
                    [replace(EMAILS, written=("lower", ""), fixed=("trim", ""))], "mysql")
