"""Compares Inquest's joins and casts with a recording. Each difference is one line."""
import json
from collections.abc import Iterator

from database import Pairs
from pool import Pool
from product import Product
from recorder import NOT_COMPARED, Record, table_name


def unshared(first: Pairs, second: Pairs) -> list[tuple[int, int]]:
    return sorted({(left, right) for left, right in first} ^ {(left, right) for left, right in second})


def join_differences(mine: Record, real: Record, pool: Pool) -> Iterator[str]:
    def shown(side: str, row: int) -> str:
        return json.dumps(pool[real[side]][row])

    for side in ("left", "right"):
        for row in sorted(set(mine[f"raising_{side}"]) ^ set(real[f"raises_{side}"])):
            yield shown(side, row) + (" does not raise" if row in real[f"raises_{side}"] else " raises")
    for left, right in unshared(mine["pair_list"], real["pairs"]):
        verb = "does not join" if [left, right] in real["pairs"] else "joins"
        yield f"{shown('left', left)} {verb} {shown('right', right)}"


def cast_differences(mine: Record, real: Record, pool: Pool) -> Iterator[str]:
    for value, result, wanted in zip(pool[real["from"]], mine["results"], real["results"], strict=True):
        if wanted not in (result, NOT_COMPARED):
            yield f"{json.dumps(value)} gives {json.dumps(result)}, not {json.dumps(wanted)}"


def differences(product: Product, recording: Record, pool: Pool) -> Iterator[str]:
    engine = recording["profile"]
    files = {logical: product.write(table_name(logical), values) for logical, values in pool.items()}
    for real in recording["joins"] + recording["casts"]:
        if "left" in real:
            subject, compare = f"{real['left']} = {real['right']}", join_differences
            mine = product.join(engine, files[real["left"]], files[real["right"]], real["left"],
                                real["right"])["implicit"]
        else:
            subject, compare = f"{real['from']} to {real['to']}", cast_differences
            mine = product.cast(engine, files[real["from"]], real["from"], real["to"])
        if (mine["outcome"] == "rejected") != (real["outcome"] == "rejected"):
            yield f"{subject}: is {'not ' if real['outcome'] == 'rejected' else ''}refused"
        elif real["outcome"] != "rejected":
            yield from (f"{subject}: {line}" for line in compare(mine, real, pool))
