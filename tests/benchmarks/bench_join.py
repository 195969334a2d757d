"""From two files to the verdict, against the peers' bare counts of the same two joins."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, Race, Runner, fields, literal, numbers

COUNTS = fields("implicit.pairs", "explicit.pairs", "implicit.rows", "explicit.rows")


@dataclass
class Key:
    """A pair of key columns. `written` and `fixed` are the sides of each equality, with {} for the column."""

    left: str = "k"
    right: str = "k"
    right_type: str = "string"
    written: tuple[str, str] = ("{}", "{}")
    fixed: tuple[str, str] = ("{}", "{}")


IDS = Key("id", "primary_id", "bigint", ("{}::DOUBLE", "{}::DOUBLE"), ("{}::BIGINT", "{}"))


def duckdb_sql(left: Path, right: Path, keys: Sequence[Key]) -> tuple[str, str]:
    """What loads the key columns, and what counts. The wrong rows are the difference of the last two counts."""

    def load(name: str, path: Path, types: dict[str, str]) -> str:
        columns = ", ".join(f"{column} AS k{index}" for index, column in enumerate(types))
        return f"CREATE TABLE {name} AS SELECT {columns} FROM read_csv({literal(path)}, types = {types})"

    def count(kind: str, on: list[tuple[str, str]]) -> str:
        sides = [", ".join(f"{pair[side].format(f'k{index}')} AS k{index}" for index, pair in enumerate(on))
                 for side in (0, 1)]
        return f"SELECT count(*) FROM (SELECT {sides[0]} FROM l) NATURAL {kind} JOIN (SELECT {sides[1]} FROM r)"

    loads = [load("l", left, {key.left: "string" for key in keys}),
             load("r", right, {key.right: key.right_type for key in keys})]
    return "; ".join(loads), "; ".join(count(kind, on) for kind in ("INNER", "ANTI")
                                       for on in ([key.written for key in keys], [key.fixed for key in keys]))


def join_race(bench: Bench, title: str, tables: Sequence[Path], keys: Sequence[Key], polars: str = "") -> Race:
    command: list[str | Path] = [bench.cli, "join", *tables, "--engine", "hive-2.3", "--kind", "anti", "--json"]
    for key in keys:
        command += ["--on", f"{key.left}={key.right}", "--left-type", "string", "--right-type", key.right_type]
    peers = [bench.duckdb("; ".join(duckdb_sql(tables[0], tables[1], keys)))]
    if polars:
        script = Path(__file__).with_name("polars_join.py")
        peers.append(Runner("Polars", [bench.python, script, tables[0], keys[0].left, tables[1], keys[0].right, polars],
                            numbers, statuses=(0,)))
    return Race(title, Runner("Inquest", command, COUNTS), peers, times_faster=3)


def damaged_tables(bench: Bench, name: str, key: str, damage: str, share: int = 1) -> list[Path]:
    """Half of the keys are on both sides, and one left key in twenty is damaged. `key` is an expression of i."""
    rows = bench.rows // share

    def table(side: str, number: str, cell: str, seed: int) -> Path:
        return bench.table(f"{name}-{side}.csv", f"""
            SELECT {cell} AS k, 'H' || noise(n, 2) % 5000 AS hotel, DATE '2024-03-01' + (noise(n, 4) % 30)::INT AS day
            FROM (SELECT n, {key} AS clean FROM (SELECT n, {number} AS i FROM range({rows}) AS t(n)))
            ORDER BY noise(n, {seed}), n""")

    return [table("left", "n", f"if(noise(n, 3) % 20 = 0, {damage}, clean)", 6),
            table("right", f"n + n % 2 * ({rows} // 2 * 2)", "clean", 10)]


def races(bench: Bench) -> Iterator[Race]:
    ids = [bench.checkouts(), bench.surveys()]
    yield join_race(bench, "Join 19-digit ids, string against bigint", ids, [IDS], "ids")
    yield join_race(bench, "Join text keys, 5% with a space or in capitals",
                    damaged_tables(bench, "emails", "'guest.' || i || '@mail' || noise(i, 1) % 97 || '.example'",
                                   "if(n % 4 < 2, clean || ' ', upper(clean))"),
                    [Key(fixed=("lower(trim({}))", "{}"))], "text")
    yield join_race(bench, "Join Base64 keys, 5% with CR LF",
                    damaged_tables(bench, "tokens", "to_base64(unhex(md5(i::VARCHAR)))", "clean || chr(13) || chr(10)"),
                    [Key(fixed=("rtrim({}, chr(13) || chr(10))", "{}"))], "tokens")

    load, counts = duckdb_sql(ids[0], ids[1], [IDS])
    yield Race("Another engine on loaded ids",
               Runner("Inquest", [bench.program("rejoin"), ids[0], IDS.left, ids[1], IDS.right], COUNTS,
                      lambda output: float(json.loads(output)["seconds"]), statuses=(0,)),
               [bench.duckdb(counts, setup=load)], times_faster=3)

    left, right = (bench.table(f"colliding-{last}.csv", f"SELECT 154181560360603648{last} AS k FROM range(100000)")
                   for last in (1, 3))
    command: list[str | Path] = [bench.cli, "join", left, right, "--on", "k=k", "--engine", "hive-2.3",
                                 "--left-type", "string", "--right-type", "bigint", "--json"]
    yield Race("Join 100,000 by 100,000 colliding keys", Runner("Inquest", command, COUNTS), within_seconds=1,
               expected=[10 ** 10, 0, 10 ** 10, 0])
