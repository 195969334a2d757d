"""The join's verdict on other shapes of key and of file."""

from collections.abc import Iterator

from harness import Bench, Race
from join_race import Key, damaged_tables, join_race

TRIMMED = Key(fixed=("trim", ""))
STRIPPED = Key(fixed=("strip", ""))
SPACED = "clean || ' '"
CODE = "'SKU-' || i"


def pick(seed: int, words: str) -> str:
    return f"{words.split()}[noise(i, {seed}) % {len(words.split())} + 1]"


def races(bench: Bench) -> Iterator[Race]:
    def race(title: str, name: str, key: str, damage: str, *keys: Key, share: int = 1, others: str = "",
             options: str = "HEADER") -> Race:
        return join_race(bench, f"Join {title}", damaged_tables(bench, name, key, damage, share, others, options), keys)

    yield race("Chinese keys, 5% with an ideographic space", "chinese",
               "'上海市浦东新区' || chr((20000 + i % 5000)::INT) || '路' || i // 5000 || '号'", "clean || chr(12288)", STRIPPED)
    yield race("names with accents and in Cyrillic, 5% with a no-break space", "names",
               f"{pick(11, 'Zoë José Łukasz Ирина Søren Dmitri Ayşe Thảo')} || ' ' || "
               f"{pick(12, 'Müller Nuñez Dvořák Иванова Smith Çelik Nguyễn')} || ' ' || i",
               "clean || chr(160)", STRIPPED)
    yield race("UUIDs, 5% in capitals", "uuids", "md5(i::VARCHAR)::UUID::VARCHAR", "upper(clean)",
               Key(fixed=("lower", "")))
    yield race("200-byte keys, a 5th of the rows", "long",
               "'https://shop.example/' || repeat('category/shelf/', 11) || i", SPACED, TRIMMED, share=5)
    yield race("numbers as text, 5% padded with zeros", "padded", "(i * 7 + 1)::VARCHAR", "lpad(clean, 12, '0')",
               Key(fixed=("unpad", "")))
    yield race("healthy integers", "integers", "i * 3", "clean", Key(types=("bigint", "bigint")))
    yield race("amounts, string against decimal", "amounts", "(i * 0.07)::DECIMAL(18, 2)", "clean",
               Key(types=("string", "decimal(18,2)"), written=("double", "double"), fixed=("decimal", "")))
    yield race("timestamps, string against timestamp", "instants", "TIMESTAMP '2020-01-01' + to_seconds(i * 11)",
               "clean", Key(types=("string", "timestamp"), written=("timestamp", "")))
    yield race("on a code and a date", "composite", CODE, SPACED, TRIMMED,
               Key(("day", "day"), ("string", "date"), ("date", ""), ("date", "")))
    yield race("in quoted CSV", "quoted", CODE, SPACED, TRIMMED, others=""", 'said "fine", twice' AS note""",
               options="HEADER, FORCE_QUOTE *")
    yield race("in 200 columns, a 40th of the rows", "wide", CODE, SPACED, TRIMMED, share=40,
               others="".join(f", noise(n, {column % 64}) % {column * 37} AS c{column}" for column in range(3, 200)))
    repeats = [bench.table("repeats-left.csv",
                           f"SELECT 'C' || noise(i, 1) % 1200 AS k, i FROM range({bench.rows}) t(i)"),
               bench.table("repeats-right.csv", "SELECT 'C' || i AS k, i FROM range(1000) t(i)")]
    yield join_race(bench, "Join heavy repeats to 1,000 rows", repeats, [Key()])
