"""The join's verdict on other shapes of key."""

from collections.abc import Iterator

from bench_join import Key, damaged_tables, join_race
from harness import Bench, Race


def races(bench: Bench) -> Iterator[Race]:
    trimmed = Key(fixed=("trim({})", "{}"))
    yield join_race(bench, "Join Chinese keys, 5% with an ideographic space",
                    damaged_tables(bench, "chinese",
                                   "'上海市浦东新区' || chr((20000 + i % 5000)::INT) || '路' || i // 5000 || '号'",
                                   "clean || chr(12288)"),
                    [Key(fixed=("rtrim({}, chr(12288))", "{}"))])
    yield join_race(bench, "Join 200-byte keys, a 5th of the rows",
                    damaged_tables(bench, "long", "'https://shop.example/' || repeat('category/shelf/', 11) || i",
                                   "clean || ' '", share=5), [trimmed])
    yield join_race(bench, "Join on a code and a date",
                    damaged_tables(bench, "composite", "'SKU-' || i", "clean || ' '"),
                    [trimmed, Key("day", "day", "date", ("{}::DATE", "{}"), ("{}::DATE", "{}"))])
    repeats = [bench.table("repeats-left.csv",
                           f"SELECT 'C' || noise(i, 1) % 1200 AS k, i FROM range({bench.rows}) t(i)"),
               bench.table("repeats-right.csv", "SELECT 'C' || i AS k, i FROM range(1000) t(i)")]
    yield join_race(bench, "Join heavy repeats to 1,000 rows", repeats, [Key()])
