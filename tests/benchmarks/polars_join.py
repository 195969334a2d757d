"""Polars' bare counts of two joins. Usage: LEFT RIGHT KEYS, where KEYS is a JSON list of join_race.Key."""

import json
import sys
import time
from collections.abc import Callable

import polars as pl

TYPES = {"string": pl.String, "bigint": pl.Int64, "date": pl.Date, "timestamp": pl.Datetime,
         "decimal(18,2)": pl.Decimal(18, 2)}
STEPS: dict[str, Callable[[pl.Expr], pl.Expr]] = {
    "": lambda key: key,
    "double": lambda key: key.cast(pl.Float64),
    "bigint": lambda key: key.cast(pl.Int64),
    "decimal": lambda key: key.cast(pl.Decimal(18, 2)),
    "date": lambda key: key.str.to_date("%Y-%m-%d"),
    "timestamp": lambda key: key.str.to_datetime("%Y-%m-%d %H:%M:%S"),
    "trim": lambda key: key.str.strip_chars(" "),
    "lower": lambda key: key.str.to_lowercase(),
    "lower trim": lambda key: key.str.strip_chars(" ").str.to_lowercase(),
    "strip": lambda key: key.str.strip_chars_end("\r\n\u3000\u00a0"),
    "unpad": lambda key: key.str.strip_chars_start("0"),
}

keys = json.loads(sys.argv[3])
start = time.perf_counter()
tables = pl.collect_all([
    pl.scan_csv(sys.argv[1 + side], schema_overrides={key["columns"][side]: TYPES[key["types"][side]] for key in keys})
    .select(key["columns"][side] for key in keys) for side in (0, 1)])
names = [f"k{index}" for index in range(len(keys))]
joins = [[tables[side].select(STEPS[key[on][side]](pl.col(key["columns"][side])).alias(name)
                              for key, name in zip(keys, names)).lazy() for side in (0, 1)]
         for on in ("written", "fixed") if keys[0][on]]
counts = [left.join(right, on=names, how=how).select(pl.len()).collect().item()
          for left, right in joins for how in ("inner", "anti")]
print("Run Time", time.perf_counter() - start)
print(*counts, sep=",")
