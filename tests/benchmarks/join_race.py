"""A race from two files to the verdict, against the peers' bare counts of the join as written and of the fixed one."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from harness import Bench, Race, Runner, fields, literal

# What a peer does to a key. polars_join.py has the same names.
STEPS = {"": "{}", "double": "{}::DOUBLE", "bigint": "{}::BIGINT", "decimal": "{}::DECIMAL(18,2)", "date": "{}::DATE",
         "timestamp": "{}::TIMESTAMP", "trim": "trim({})", "lower": "lower({})", "lower trim": "lower(trim({}))",
         "strip": "rtrim({}, chr(13) || chr(10) || chr(12288) || chr(160))", "unpad": "ltrim({}, '0')"}

Sides = tuple[str, str]


@dataclass
class Key:
    """A pair of key columns. There is no `written` where the engine refuses the join, and no `fixed` where the
    join as written is right already: the peers then count only one."""

    columns: Sides = ("k", "k")
    types: Sides = ("string", "string")
    written: Sides | None = ("", "")
    fixed: Sides | None = None


def counts(keys: Sequence[Key]) -> Callable[[str], list[int]]:
    """The pairs and the anti join's rows, for each join that the peers count."""
    joins = [join for join, on in [("implicit", keys[0].written), ("explicit", keys[0].fixed)] if on]
    return fields(*(f"{join}.{count}" for join in joins for count in ("pairs", "rows")))


def duckdb_sql(tables: Sequence[Path], keys: Sequence[Key]) -> tuple[str, str]:
    """What loads the key columns, and what counts."""

    def load(side: int) -> str:
        types = {key.columns[side]: key.types[side] for key in keys}
        columns = ", ".join(f"{column} AS k{index}" for index, column in enumerate(types))
        return f"CREATE TABLE t{side} AS SELECT {columns} FROM read_csv({literal(tables[side])}, types = {types})"

    def select(side: int, on: Sequence[Sides]) -> str:
        columns = ", ".join(f"{STEPS[steps[side]].format(f'k{index}')} AS k{index}" for index, steps in enumerate(on))
        return f"(SELECT {columns} FROM t{side})"

    joins = [[key.written for key in keys if key.written], [key.fixed for key in keys if key.fixed]]
    queries = [f"SELECT count(*) FROM {select(0, on)} NATURAL {kind} JOIN {select(1, on)}"
               for on in joins if on for kind in ("INNER", "ANTI")]
    return f"{load(0)}; {load(1)}", "; ".join(queries)


def join_race(bench: Bench, title: str, tables: Sequence[Path], keys: Sequence[Key], engine: str = "hive-2.3") -> Race:
    command: list[str | Path] = [bench.cli, "join", *tables, "--engine", engine, "--kind", "anti", "--json"]
    for key in keys:
        command += ["--on", "=".join(key.columns), "--left-type", key.types[0], "--right-type", key.types[1]]
    polars = bench.polars_program([Path(__file__).with_name("polars_join.py"), *tables,
                                   json.dumps([asdict(key) for key in keys])])
    return Race(title, Runner("Inquest", command, counts(keys)),
                [bench.duckdb("; ".join(duckdb_sql(tables, keys))), polars], times_faster=3)


def damaged_tables(bench: Bench, name: str, key: str, damage: str = "clean", share: int = 1, others: str = "",
                   options: str = "HEADER") -> list[Path]:
    """Half of the keys are on both sides, and one left key in twenty is damaged. `key` is an expression of i."""
    rows = bench.rows // share

    def table(side: str, number: str, cell: str, seed: int) -> Path:
        return bench.table(f"{name}-{side}.csv", f"""
            SELECT {cell} AS k, 'H' || noise(n, 2) % 5000 AS hotel,
                DATE '2024-03-01' + (noise(n, 4) % 30)::INT AS day{others}
            FROM (SELECT n, {key} AS clean FROM (SELECT n, {number} AS i FROM range({rows}) AS t(n)))
            ORDER BY noise(n, {seed}), n""", options)

    return [table("left", "n", f"if(noise(n, 3) % 20 = 0, {damage}, clean)", 6),
            table("right", f"n + n % 2 * ({rows} // 2 * 2)", "clean", 10)]
