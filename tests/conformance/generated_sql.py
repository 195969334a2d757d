"""Runs the SQL that Inquest writes on a real engine, and checks that it does what Inquest said it would."""
import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path

from comparison import unshared
from database import Database
from pool import WORDS, Pool, Values
from product import Product
from recorder import Record, table_name
from servers import QueryError

KEY = "0123456789abcdef"
TEXTS: Values = [
    None, "", " ", "0", "000", "007", "007\n", "-007", "0x7", "7.0", "-7.00", "70.0", "7.", ".0", "7.50", "1.0.0",
    "7.0\n", "a7.0", "--7.0", " a ", "\ta\t", "a\r\n", "\u00a0a\u3000", "\ufeffa\u200bb", "\u200b", "a\U000e0001",
    "a:b:c", "a::b", "a:::b", ":a:", ":", "a.b|c", "a'b\\c", "a${b};c", "a\tb", "2024/1/5", "2024.01.05", "2024-1-15",
    "2024-01-05", "2024/1-5", "2024/001/5", "2024/1/005", "2024/1/5\n", "24/1/5", "2024/10/10", "20240105", "20241305",
    "30240105", "+86 138-0013-8000", "0086 (138) 0013.8000", "+1 555", "86138", "00ff10", "00FF1",
    "9f814986cde30098890d621368686669" * 4, "12abz", "12.5", "123e4567-e89b-12d3-a456-426614174000",
    "sSEMUxOxpfuJbpPqu47MKA==", "sSEMUxOxpfuJbpPqu47MKA==\r\n", "sSEMUxOxpfuJbpPqu47MKA",
    "sSEMUxOxpfuJbpPqu47MKA%3D%3D", "sSEM UxOxpfuJbpPqu47Mw==", "sS-_UxOxpfuJbpPqu47MKA",
    "sS%2B%2FUxOxpfuJbpPqu47MKA==", "sS\\/MUxOx\\npfuJbpPqu47MKA\\u003d\\u003d", "sSEMUxOx\npfuJbpPqu47MKA== ", *WORDS,
]
PLAIN_TEXTS: Values = [None, "13800138000", "\u5f20\u4e09", "x" * 41, "y" * 57, "z" * 130]
STEPS: list[Record] = [
    *({"step": name} for name in (
        "strip-invisibles", "trim", "lower", "upper", "normalise", "fold-width", "repair-base64", "hex-to-base64",
        "strip-zeros", "strip-point-zero", "iso-date", "empty-is-null", "as-bytes")),
    *({"step": "take-part", "separator": separator, "part": part} for separator, part in (
        (":", 1), (":", 2), (":", 3), ("::", 2), (".", 2), ("|", 1), ("'", 2), ("\\", 2), ("${b};", 2), ("\t", 2))),
    {"step": "strip-phone-prefix", "separator": "86"},
    *({"step": "try-cast", "type": name} for name in ("bigint", "decimal(20,2)", "double", "date")),
]
RECIPES: list[Record] = [
    *({"cipher": name} for name in ("md5", "sha-1", "sha-256", "sha-512", "hmac-sha-256", "aes-128")),
    {"cipher": "md5", "encoding": "hex-upper", "key_derivation": "salt-prefix"},
    {"cipher": "sha-256", "encoding": "base64url-nopad", "key_derivation": "salt-suffix"},
    {"cipher": "md5", "charset": "gbk"},
    {"cipher": "aes-128", "encoding": "hex-lower", "key_derivation": "md5"},
    {"cipher": "aes-128", "key_derivation": "sha256"},
    {"cipher": "aes-128", "key_derivation": "mysql-fold"},
    {"cipher": "aes-256", "key_derivation": "sha256"},
    {"cipher": "aes-256", "key_derivation": "md5-hex"},
    *({"cipher": "aes-128", "mode": "cbc", "iv": iv} for iv in ("zero", "key", "fixed:" + "0a1b" * 8)),
    *({"cipher": "aes-128", "wrap": wrap} for wrap in ("76-crlf-every", "76-lf-between", "76-lf-full")),
]
# The pairs of types whose fixes are run on a slow engine. The others run all of them.
USUAL_PAIRS = [("string", "string"), ("string", "char(8)"), ("string", "bigint"), ("string", "decimal(38,0)"),
               ("string", "double"), ("string", "date"), ("bigint", "float"), ("decimal(38,0)", "decimal(20,2)"),
               ("float", "double"), ("date", "timestamp")]


class SqlCheck:
    def __init__(self, product: Product, database: Database) -> None:
        self.product, self.database, self.engine = product, database, database.engine
        self.run = 0
        self.absent = 0

    def load(self, table: str, logical: str, values: Values, column: str = "k") -> Path:
        self.database.load(table, logical, values, column)
        return self.product.write(table, values, column)

    def compare(self, subject: str, sql: str | None, table: str, values: Values, promised: Values) -> Iterator[str]:
        if sql is None:
            self.absent += 1
            return
        self.run += 1
        try:
            [results] = self.database.read([sql], "string", table)
        except QueryError as error:
            yield f"{subject}: {sql} fails: {str(error).splitlines()[0]}"
            return
        for row, value in enumerate(values):
            if results[row] != promised[row]:
                given, mine, real = map(json.dumps, (value, promised[row], results[row]))
                yield f"{subject}: {given} gives {mine}, not {real}"

    def steps(self) -> Iterator[str]:
        """The column's name is a reserved word, so that it has to be quoted."""
        path = self.load("texts", "string", TEXTS, "order")
        for step in map(json.dumps, STEPS):
            mine = self.product.cast(self.engine, path, "string", "string", "--step", step, column="order")
            yield from self.compare(step, mine["sql"], "texts", TEXTS, mine["results"])

    def recipes(self) -> Iterator[str]:
        path, empty = self.load("plain", "string", PLAIN_TEXTS), self.product.write("no_rows", [])
        key_file = self.product.folder / "key"
        key_file.write_text(KEY)
        for recipe in RECIPES:
            step = json.dumps({"step": "encrypt", "recipe": recipe})
            sql = self.product.cast(self.engine, empty, "string", "string", "--step", step)["sql"]
            promised = self.product.ask("cipher", "encrypt", path, "--column", "k", "--recipe", json.dumps(recipe),
                                        "--key-file", key_file)["results"]
            yield from self.compare(step, sql and sql.replace("<key>", KEY), "plain", PLAIN_TEXTS, promised)

    def cases(self, folder: Path) -> Iterator[str]:
        """Every case on this engine, whichever one it was reported on: its query, its fix and its smallest example."""
        for case_file in sorted(folder.glob("*/case.json")):
            case = json.loads(case_file.read_text())
            files = []
            for side in ("left", "right"):
                keys = self.product.cast(self.engine, case_file.with_name(f"{side}.csv"), "string", "string",
                                         column=case[f"{side}_key"])["results"]
                files.append(self.load(f"{side}_rows", case[f"{side}_type"], keys, case[f"{side}_key"]))
            mine = self.product.join(self.engine, files[0], files[1], case["left_type"], case["right_type"], "--kind",
                                     case["join"], "--example", on=f"{case['left_key']}={case['right_key']}")
            for name in ("implicit", "explicit"):
                subject = f"{case_file.parent.name}, {name}"
                yield from (f"{subject}: {line}" for line in self.query_differences(mine[name], case["join"]))
            yield from (f"{case_file.parent.name}, example: {line}" for line in self.example_differences(mine))

    def fixes(self, pool: Pool) -> Iterator[str]:
        """For each pair of types, the fix that Inquest recommends, and a cast of both keys to either type."""
        files = {logical: self.load(table_name(logical), logical, values) for logical, values in pool.items()}
        pairs = USUAL_PAIRS if self.database.profile.is_slow else itertools.combinations_with_replacement(pool, 2)
        for left, right in pairs:
            for cast in ("",) if left == right else ("", left, right):
                options = ["--cast", cast] if cast else []
                mine = self.product.join(self.engine, files[left], files[right], left, right, *options)["explicit"]
                yield from (f"{left} = {right}: {line}" for line in self.query_differences(mine, "inner"))

    def example_differences(self, mine: Record) -> Iterator[str]:
        """The script makes its own tables from literals, and a comment before each query gives its outcome."""
        for side in ("left", "right"):
            self.database.server.query(f"DROP TABLE IF EXISTS example_{side}")
        for statement in mine.get("example", "").split(";\n")[:-1]:
            if "has no SQL for" in statement:
                continue
            self.run += 1
            promise = re.match(r"\n-- .*: (\d+|fails|refused)", statement)
            sql = re.sub(r"(?m)^-- .*\n", "", statement).strip()
            sql = re.sub(r"^SELECT .*", "SELECT 1", sql)
            try:
                outcome = str(len(self.database.server.query(sql)))
            except QueryError as error:
                if not promise or promise[1].isdigit():
                    yield f"{' '.join(sql.split())} fails: {str(error).splitlines()[0]}"
                continue
            if promise and promise[1] != outcome:
                yield f"{' '.join(sql.split())} gives {outcome} rows, not {promise[1]}"

    def query_differences(self, mine: Record, kind: str) -> Iterator[str]:
        if not mine["sql_is_complete"]:
            self.absent += 1
            return
        self.run += 1
        # Only the ids are fetched, since a key can hold the line break that ends one of Hive's rows.
        sql = re.sub(r"\b([lr])\.\*", r"\1.id", str(mine["sql"]))
        try:
            rows = self.database.server.query(sql)
        except QueryError as error:
            if mine["outcome"] == "ok":
                yield f"{' '.join(sql.split())} fails: {str(error).splitlines()[0]}"
            return
        pairs = sorted([int(str(row[0])), int(str(row[1]))] for row in rows if len(row) > 1 and row[1] is not None)
        if mine["outcome"] != "ok":
            yield f"{' '.join(sql.split())} is said to end as {mine['outcome']}, but runs"
        elif len(rows) != mine["rows"] or (kind in ("inner", "left") and pairs != mine["pair_list"]):
            odd = unshared(pairs, mine["pair_list"])
            yield f"{' '.join(sql.split())} gives {len(rows)} rows for {mine['rows']}; these pairs differ: {odd[:5]}"
