"""Asks a real engine every join and every cast of a pool, and gives the answers in the form of tests/data/joins."""
import gzip
import itertools
import json
import math
import re
from pathlib import Path
from typing import Any

from database import Database
from pool import Pool
from servers import QueryError

Record = dict[str, Any]
RAISES = {"raises": True}
NOT_COMPARED = {"not_compared": True}


def write_packed(path: Path, record: Record) -> None:
    path.write_bytes(gzip.compress(json.dumps(record, separators=(",", ":")).encode(), mtime=0))


def read_packed(path: Path) -> Record:
    return dict(json.loads(gzip.decompress(path.read_bytes())))


def table_name(logical: str) -> str:
    return "t_" + re.sub(r"\W", "", logical)


def rows_of(logical: str, ids: list[int], operator: str = "IN") -> str:
    listed = ", ".join(map(str, ids or [-1]))
    return f"(SELECT id, k FROM {table_name(logical)} WHERE id {operator} ({listed}))"


def join_sql(left: str, right: str) -> str:
    return f"SELECT l.id, r.id FROM {left} l JOIN {right} r ON l.k = r.k"


class Recorder:
    def __init__(self, database: Database, pool: Pool) -> None:
        self.database, self.server, self.pool = database, database.server, pool
        self.known_raising: dict[tuple[str, str], list[int]] = {}
        for logical, values in pool.items():
            database.load(table_name(logical), logical, values)

    def raising(self, source: str, target: str) -> list[int]:
        if (source, target) not in self.known_raising:
            self.known_raising[source, target] = self.find_raising(source, target)
        return self.known_raising[source, target]

    def find_raising(self, source: str, target: str) -> list[int]:
        """Runs each suspect alone. A slow engine is taken at TRY_CAST's word, but for one row, NaN and infinities."""
        def raises(row: int) -> bool:
            cast = self.database.readable(self.database.cast("k", target), target)
            return not self.server.succeeds(f"SELECT {cast} FROM {rows_of(source, [row])} s")

        if not self.database.profile.has_try_cast:
            return [row for row in range(len(self.pool[source])) if raises(row)]
        tried = self.database.cast("k", target, "TRY_CAST")
        found = self.server.query(f"SELECT id FROM {table_name(source)} WHERE k IS NOT NULL AND {tried} IS NULL")
        suspects = sorted(int(str(row[0])) for row in found)
        if not self.database.profile.is_slow:
            return [row for row in suspects if raises(row)]
        doubtful = [row for row in suspects if source in ("float", "double")
                    and not math.isfinite(float(str(self.pool[source][row])))]
        return [row for row in suspects if row not in (suspects[-1], *doubtful) or raises(row)]

    def join(self, left: str, right: str) -> Record:
        record: Record = {"left": left, "right": right, "outcome": "ok", "raises_left": [], "raises_right": []}
        sql = join_sql(table_name(left), table_name(right))
        try:
            return record | {"pairs": self.database.pairs(sql)}
        except QueryError:
            if not self.server.succeeds(join_sql(rows_of(left, []), rows_of(right, []))):
                return {"left": left, "right": right, "outcome": "rejected"}
        plan = str(self.server.query(f"{self.database.profile.explain} {sql}")).lower()
        common = re.findall(r"cast\(\W*(?:k|expr)\S* as (\w+(?:\(\d+, ?\d+\))?)\)", plan)[0].replace(" ", "")
        record |= {"raises_left": self.raising(left, common), "raises_right": self.raising(right, common)}
        without = join_sql(rows_of(left, record["raises_left"], "NOT IN"),
                           rows_of(right, record["raises_right"], "NOT IN"))
        return record | {"pairs": self.database.pairs(without)}

    def cast(self, source: str, target: str) -> Record:
        record: Record = {"from": source, "to": target}
        expression = self.database.cast("k", target)
        raising: list[int] = []
        try:
            [results] = self.database.read([expression], target, table_name(source))
        except QueryError as error:
            # Hive finds out only at the first row that it has no such cast.
            if (source == "date" and "Error evaluating CAST" in str(error)) or not self.server.succeeds(
                    f"SELECT {expression} FROM {rows_of(source, [])} s"):
                return record | {"outcome": "rejected"}
            raising = self.raising(source, target)
            [results] = self.database.read([expression], target, rows_of(source, raising, "NOT IN") + " s")
        return record | {"outcome": "ok", "results": [
            RAISES if row in raising else NOT_COMPARED if self.is_unreadable(source, target, value) else results[row]
            for row, value in enumerate(self.pool[source])]}

    def is_unreadable(self, source: str, target: str, value: str | None) -> bool:
        """Hive garbles a timestamp past the year 9999, and prints one before 1583 in the Julian calendar."""
        if self.database.engine != "hive-2.3" or target != "timestamp" or value is None:
            return False
        per_second = {"bigint": 1000, "decimal": 1, "float": 1, "double": 1}.get(source.partition("(")[0])
        return per_second is not None and not -12.2e9 < float(value) / per_second < 253e9

    def record(self) -> Record:
        return {"profile": self.database.engine, "version": self.server.version,
                "joins": [self.join(*types) for types in itertools.combinations_with_replacement(self.pool, 2)],
                "casts": [self.cast(*types) for types in itertools.product(self.pool, repeat=2)]}
