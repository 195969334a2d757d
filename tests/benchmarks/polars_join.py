"""Polars' bare counts of two joins. Usage: LEFT LCOL RIGHT RCOL ids|text|tokens"""

import sys

import polars as pl

left_path, left_column, right_path, right_column, kind = sys.argv[1:]
key = pl.col("k")
# The two sides of the join as written, and of the fixed one.
joins = {"ids": [(key.cast(pl.Float64), key.cast(pl.Float64)), (key.cast(pl.Int64), key)],
         "text": [(key, key), (key.str.strip_chars(" ").str.to_lowercase(), key)],
         "tokens": [(key, key), (key.str.strip_chars_end("\r\n"), key)]}[kind]

left, right = pl.collect_all([
    pl.scan_csv(path, schema_overrides={column: dtype}).select(k=column)
    for path, column, dtype in [(left_path, left_column, pl.String),
                                (right_path, right_column, pl.Int64 if kind == "ids" else pl.String)]])
sides = [(left.select(on[0]).lazy(), right.select(on[1]).lazy()) for on in joins]
counts = [first.join(second, on="k", how=how).select(pl.len()).collect().item()
          for how in ("inner", "anti") for first, second in sides]
print(",".join(map(str, counts)))
