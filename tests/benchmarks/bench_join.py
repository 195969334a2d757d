"""From two files to the verdict, against DuckDB's bare counts of the same two joins."""

from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Race, Runner, fields, literal

COUNTS = fields("implicit.pairs", "explicit.pairs", "implicit.rows", "explicit.rows")


def join_race(bench: Bench, title: str, left: Path, right: Path, key: tuple[str, str], right_type: str,
              written: tuple[str, str], fixed: tuple[str, str]) -> Race:
    """`written` and `fixed` are the two sides of each join's equality, with k for the key."""

    def pairs(on: tuple[str, str]) -> str:
        return f"SELECT count(*) FROM (SELECT {on[0]} AS k FROM l) JOIN (SELECT {on[1]} AS k FROM r) USING (k)"

    def unmatched(on: tuple[str, str]) -> str:
        return f"SELECT count(*) FROM (SELECT {on[0]} AS k FROM l) ANTI JOIN (SELECT {on[1]} AS k FROM r) USING (k)"

    def load(name: str, path: Path, column: str, kind: str) -> str:
        source = f"read_csv({literal(path)}, types = {{'{column}': '{kind}'}})"
        return f"CREATE TABLE {name} AS SELECT {column} AS k FROM {source}"

    # The rows that are wrongly dropped or kept are the difference of the last two counts.
    sql = "; ".join([load("l", left, key[0], "VARCHAR"),
                     load("r", right, key[1], "VARCHAR" if right_type == "string" else right_type),
                     pairs(written), pairs(fixed), unmatched(written), unmatched(fixed)])
    command: list[str | Path] = [bench.cli, "join", left, right, "--on", "=".join(key), "--engine", "hive-2.3",
                                 "--kind", "anti", "--left-type", "string", "--right-type", right_type, "--json"]
    return Race(title, Runner("Inquest", command, COUNTS), [bench.duckdb(sql)], times_faster=2)


def text_race(bench: Bench, title: str, name: str, key: str, damage: str, repair: str) -> Race:
    """Half of the keys are on both sides, and one left key in twenty is damaged. `key` is an expression of i."""

    def table(side: str, number: str, cell: str, seed: int) -> Path:
        return bench.table(f"{name}-{side}.csv", f"""
            SELECT {cell} AS k, 'H' || noise(n, 2) % 5000 AS hotel, DATE '2024-03-01' + (noise(n, 4) % 30)::INT AS day
            FROM (SELECT n, {key} AS clean FROM (SELECT n, {number} AS i FROM range({bench.rows}) AS t(n)))
            ORDER BY noise(n, {seed}), n""")

    left = table("left", "n", f"if(noise(n, 3) % 20 = 0, {damage}, clean)", 6)
    right = table("right", f"n + n % 2 * ({bench.rows} // 2 * 2)", "clean", 10)
    return join_race(bench, title, left, right, ("k", "k"), "string", ("k", "k"), (repair, "k"))


def races(bench: Bench) -> Iterator[Race]:
    yield join_race(bench, "Join 19-digit ids, string against bigint", bench.checkouts(), bench.surveys(),
                    ("id", "primary_id"), "bigint", ("k::DOUBLE", "k::DOUBLE"), ("k::BIGINT", "k"))
    yield text_race(bench, "Join text keys, 5% with a space or in capitals", "emails",
                    "'guest.' || i || '@mail' || noise(i, 1) % 97 || '.example'",
                    "if(n % 4 < 2, clean || ' ', upper(clean))", "lower(trim(k))")
    yield text_race(bench, "Join Base64 keys, 5% with CR LF", "tokens", "to_base64(unhex(md5(i::VARCHAR)))",
                    "clean || chr(13) || chr(10)", "rtrim(k, chr(13) || chr(10))")

    left, right = (bench.table(f"colliding-{last}.csv", f"SELECT 154181560360603648{last} AS k FROM range(100000)")
                   for last in (1, 3))
    command: list[str | Path] = [bench.cli, "join", left, right, "--on", "k=k", "--engine", "hive-2.3",
                                 "--left-type", "string", "--right-type", "bigint", "--json"]
    yield Race("Join 100,000 by 100,000 colliding keys", Runner("Inquest", command, COUNTS), within_seconds=1,
               expected=[10 ** 10, 0, 10 ** 10, 0])
