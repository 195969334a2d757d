"""Typed tables on a real engine. The SQL here is written apart from Inquest's own, which it is there to check."""
from collections.abc import Sequence
from dataclasses import dataclass, field

from pool import Values
from servers import Server

Pairs = list[list[int]]


@dataclass(frozen=True)
class Profile:
    text_from_hex: str
    types: dict[str, str] = field(default_factory=dict)  # Where CREATE TABLE does not take the portable name,
    cast_types: dict[str, str] = field(default_factory=dict)  # and where CAST does not take that one.
    table_options: str = ""
    quote: str = '"'
    converts_on_insert: bool = False
    has_try_cast: bool = False
    explain: str = "EXPLAIN"
    is_slow: bool = False  # A query takes too long to spend one on every row.


SPARK = Profile("CAST(unhex({}) AS STRING)", table_options="USING parquet", quote="`", has_try_cast=True,
                explain="EXPLAIN EXTENDED", is_slow=True)
PROFILES = {
    "hive-2.3": Profile("decode(unhex({}), 'UTF-8')", table_options="STORED AS RCFILE", quote="`", is_slow=True),
    "spark-3.5": SPARK,
    "spark-4": SPARK,
    "trino": Profile("from_utf8(from_hex({}))", {"string": "VARCHAR", "float": "REAL"}, has_try_cast=True,
                     is_slow=True),
    "mysql": Profile("CONVERT(unhex({}) USING utf8mb4)", {"string": "VARCHAR(255)", "timestamp": "DATETIME(6)"},
                     {"string": "CHAR", "int": "SIGNED", "bigint": "SIGNED"}, quote="`", converts_on_insert=True),
    "postgresql": Profile("convert_from(decode({}, 'hex'), 'UTF8')",
                          {"string": "TEXT", "float": "REAL", "double": "DOUBLE PRECISION"}),
    "sqlite": Profile("CAST(X{} AS TEXT)", {"string": "TEXT"}, converts_on_insert=True),
    "duckdb": Profile("decode(from_hex({}))", {"string": "VARCHAR"}, has_try_cast=True,
                      explain="EXPLAIN (FORMAT JSON)"),
}


def is_text(logical: str) -> bool:
    return logical.startswith(("string", "char"))


class Database:
    def __init__(self, engine: str, server: Server) -> None:
        self.engine, self.server, self.profile = engine, server, PROFILES[engine]

    def column_type(self, logical: str) -> str:
        return self.profile.types.get(logical, logical.upper())

    def cast(self, expression: str, logical: str, function: str = "CAST") -> str:
        return f"{function}({expression} AS {self.profile.cast_types.get(logical, self.column_type(logical))})"

    def stored(self, hexadecimal: str, logical: str) -> str:
        text = self.profile.text_from_hex.format(hexadecimal)
        if logical == "boolean":
            return f"{text} = 'true'"
        return text if self.profile.converts_on_insert else self.cast(text, logical)

    def load(self, table: str, logical: str, values: Values, column: str = "k") -> None:
        """Makes a table of (id, column). Values travel as hex, so that no escape can change them."""
        name = self.profile.quote + column + self.profile.quote
        self.server.query(f"DROP TABLE IF EXISTS {table}")
        self.server.query(f"CREATE TABLE {table} (id INT, {name} {self.column_type(logical)}) "
                          + self.profile.table_options)
        cells = ["NULL" if value is None else f"'{value.encode().hex()}'" for value in values]
        if not self.profile.is_slow:
            rows = (f"({i}, {cell if cell == 'NULL' else self.stored(cell, logical)})" for i, cell in enumerate(cells))
            self.server.query(f"INSERT INTO {table} VALUES {', '.join(rows)}")
            return
        # One expression over a list of texts: these engines compile each expression, and Hive takes none in VALUES.
        if self.engine == "hive-2.3":
            items = ", ".join("CAST(NULL AS STRING)" if cell == "NULL" else cell for cell in cells)
            source = f"(SELECT posexplode(array({items})) AS (id, h)) v"
        else:
            source = f"(VALUES {', '.join(f'({i}, {cell})' for i, cell in enumerate(cells))}) AS v(id, h)"
        self.server.query(f"INSERT INTO {table} SELECT id, {self.stored('h', logical)} FROM {source}")

    def readable(self, expression: str, logical: str) -> str:
        """In a form that no client rounds, trims or splits on its way out."""
        if self.engine == "hive-2.3" and is_text(logical):
            return f"hex(encode({expression}, 'UTF-8'))"
        if logical == "float" and not self.engine.startswith("spark"):  # Spark would drop the inner of two casts.
            return self.cast(expression, "double")
        if logical in ("date", "timestamp") and self.engine != "sqlite":
            return self.cast(expression, "string")
        return expression

    def canonical(self, text: str | None, logical: str) -> str | None:
        """One spelling for each value, as `inquest-cli cast` gives it."""
        if text is None:
            return None
        if is_text(logical):
            text = bytes.fromhex(text).decode() if self.engine == "hive-2.3" else text
            return text.rstrip(" ") if logical != "string" and self.engine in ("trino", "postgresql") else text
        if logical in ("float", "double"):
            return repr(float(text))
        if logical == "boolean":
            return {"1": "true", "0": "false"}.get(text, text)
        if logical == "timestamp" and "." in text and ":" in text:
            return text.rstrip("0").rstrip(".")
        return text

    def read(self, expressions: Sequence[str], logical: str, source: str) -> list[dict[int, str | None]]:
        """For each expression, its value by row id."""
        listed = ", ".join(self.readable(expression, logical) for expression in expressions)
        rows = self.server.query(f"SELECT id, {listed} FROM {source}")
        return [{int(str(row[0])): self.canonical(row[i + 1], logical) for row in rows}
                for i in range(len(expressions))]

    def pairs(self, sql: str) -> Pairs:
        return sorted([int(str(row[0])), int(str(row[1]))] for row in self.server.query(sql))
