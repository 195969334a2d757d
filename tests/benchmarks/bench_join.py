"""From two files to the verdict, on the keys of the three commonest faults."""

import json
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Race, Runner
from join_race import Key, counts, damaged_tables, duckdb_sql, join_race

IDS = Key(("id", "primary_id"), ("string", "bigint"), ("double", "double"), ("bigint", ""))
EMAILS = Key(fixed=("lower trim", ""))


def emails(bench: Bench) -> list[Path]:
    return damaged_tables(bench, "emails", "'guest.' || i || '@mail' || noise(i, 1) % 97 || '.example'",
                          "if(n % 4 < 2, clean || ' ', upper(clean))")


def races(bench: Bench) -> Iterator[Race]:
    ids = [bench.checkouts(), bench.surveys()]
    yield join_race(bench, "Join 19-digit ids, string against bigint", ids, [IDS])
    yield join_race(bench, "Join text keys, 5% with a space or in capitals", emails(bench), [EMAILS])
    yield join_race(bench, "Join Base64 keys, 5% with CR LF",
                    damaged_tables(bench, "tokens", "to_base64(unhex(md5(i::VARCHAR)))", "clean || chr(13) || chr(10)"),
                    [Key(fixed=("strip", ""))])

    load, queries = duckdb_sql(ids, [IDS])
    rejoin: list[str | Path] = [bench.program("rejoin"), ids[0], IDS.columns[0], ids[1], IDS.columns[1]]
    yield Race("Another engine on loaded ids",
               Runner("Inquest", rejoin, counts([IDS]), lambda output: float(json.loads(output)["seconds"]),
                      statuses=(0,)),
               [bench.duckdb(queries, setup=load)], times_faster=3)

    left, right = (bench.table(f"colliding-{last}.csv", f"SELECT 154181560360603648{last} AS k FROM range(100000)")
                   for last in (1, 3))
    command: list[str | Path] = [bench.cli, "join", left, right, "--on", "k=k", "--engine", "hive-2.3",
                                 "--left-type", "string", "--right-type", "bigint", "--json"]
    yield Race("Join 100,000 by 100,000 colliding keys", Runner("Inquest", command, counts([IDS])), within_seconds=1,
               expected=[10 ** 10, 10 ** 10, 0, 0])
