"""Pairs of tables (id, k) that exist twice: as exported files, and on a real engine."""
import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from database import Database
from pool import Values
from product import Product

SIDES = ("left", "right")
FRIENDS_KEY = "demo-key-16-byte"
INCIDENTS = ("questionnaires", "questionnaires-decimal", "friends", "friends-encrypted-there")
FIRST_ID = 1541815603606036480


@dataclass
class Scenario:
    name: str
    types: tuple[str, str]
    kind: str
    files: list[Path]
    options: list[str | Path]  # How `inquest-cli warehouse` learns of the join.
    keys: list[Values] = field(default_factory=list)  # What the engine is given, unless it generates the rows itself.
    generated: list[str] = field(default_factory=list)
    one_in: int = 2
    reported_on: str = ""


def from_keys(product: Product, name: str, keys: list[Values], types: tuple[str, str], kind: str) -> Scenario:
    """With a case that holds the join, from which the warehouse's SQL takes the recommended fix."""
    files = [product.write(f"{name}-{side}", values) for side, values in zip(SIDES, keys)]
    case = product.folder / f"{name}.inquest"
    for side, file in zip(SIDES, files):
        product.ask("import", case, file, "--table", side)
    key = {side: {"column": "k", "type": logical} for side, logical in zip(SIDES, types)}
    view = {"join": {"left": "left", "right": "right", "keys": [key], "kind": kind}}
    with closing(sqlite3.connect(case)) as connection, connection:
        connection.execute("INSERT INTO inquest_settings VALUES ('view/join', ?)", [json.dumps(view)])
    return Scenario(name, types, kind, files, ["--case", case], keys)


def incidents(product: Product) -> Iterator[Scenario]:
    def column(case: Path, sql: str) -> Values:
        return [row[0] for row in product.ask("sql", case, sql)["rows"]]

    def scenario(name: str, keys: list[Values], types: tuple[str, str], kind: str, *options: str | Path) -> Scenario:
        files = [product.write(f"{name}-{side}", values) for side, values in zip(SIDES, keys)]
        return Scenario(name, types, kind, files, [*options, "--on", "k=k"], keys)

    first, second = (product.folder / f"{name}.inquest" for name in ("questionnaires", "friends"))
    for case in (first, second):
        product.ask("sample", case.stem, case)
    ids = [column(first, "SELECT id FROM checkouts"), column(first, "SELECT primary_id FROM sent")]
    yield scenario("questionnaires", ids, ("string", "bigint"), "anti", "--case", first)
    # Spark compares a string with a bigint exactly, and has the same fault with a decimal.
    yield scenario("questionnaires-decimal", ids, ("string", "decimal(19,0)"), "anti", "--case", first)

    # The engine has the users' numbers as the job encrypted them, or else encrypts them itself. The join strips them.
    contacts = column(second, "SELECT phone FROM contacts")
    users = column(second, "SELECT phone FROM first_result WHERE phone <> ''")
    friends = scenario("friends", [contacts, users], ("string", "string"), "inner", "--case", second, "--prepared")
    friends.keys = [contacts, [f"{phone}\r\n" for phone in users]]
    yield friends
    plain = scenario("friends-encrypted-there", [contacts, users], ("string", "string"), "inner", "--case", second)
    plain.keys = [contacts, column(second, "SELECT key FROM users WHERE key LIKE 'app:%'")]
    yield plain


def reported_cases(product: Product, folder: Path, only: str) -> Iterator[Scenario]:
    for file in sorted(folder.glob("*/case.json")):
        if not re.search(only, file.parent.name):
            continue
        case = json.loads(file.read_text())
        keys = [product.cast("sqlite", file.with_name(f"{side}.csv"), "string", "string",
                             column=case[f"{side}_key"])["results"] for side in SIDES]
        scenario = from_keys(product, file.parent.name, keys, (case["left_type"], case["right_type"]), case["join"])
        yield replace(scenario, reported_on=case["engine"])


def awkward_keys() -> Iterator[tuple[str, list[Values], tuple[str, str], str]]:
    """Spellings on which the engines' conversions part ways."""
    texts: Values = [
        "7", "7", "007", "+7", "7.0", "7.", "7.5", ".5", "-.5", ".", "0", "-0", "-0.0", " 8", "8 ", "8\r\n", "\t8",
        "9\u200b", "\ufeff9", "1e3", "1.0E3", "12d", "12abc", "abc", "", " ", None, "-12", "-012.00",
        str(FIRST_ID), str(FIRST_ID + 1), str(FIRST_ID + 2), "9223372036854775808", "nan", "inf"]
    numbers: Values = ["0", "7", "7", "8", "9", "12", "-12", "1000", str(FIRST_ID), str(FIRST_ID + 2)]
    for kind in ("inner", "left", "anti", "not-in"):
        yield f"awkward-{kind}", [texts, numbers], ("string", "bigint"), kind
    yield "awkward-null", [numbers + ["5", None], numbers + [None]], ("bigint", "bigint"), "not-in"
    yield "awkward-decimal", [numbers + ["7.50", "0.50", "-0.50"], texts], ("decimal(22,2)", "string"), "inner"
    wide: Values = ["123456789012345678901234", "123456789012345678901235", "5"]
    yield "awkward-wide", [wide, wide[1:]], ("string", "decimal(38,0)"), "inner"
    integers: Values = ["1", "9007199254740993", "9007199254740992", "0", None]
    yield "awkward-double", [integers, ["1.0", "9007199254740992", "0.5", "1e20"]], ("bigint", "double"), "inner"
    yield "awkward-char", [["ab", "cd", "e"], ["ab", "cd ", "cd", "e   "]], ("char(4)", "string"), "inner"
    days: Values = ["2024-01-05", "2024/1/6", "2024-01-07 10:30:00", "x", None]
    yield "awkward-day", [days, ["2024-01-05", "2024-01-06", "2024-01-07"]], ("string", "date"), "left"
    times: Values = ["2024-01-05", "2024-01-05 10:30:00", "2024-01-05 10:30:00.500\u200b"]
    instants: Values = ["2024-01-05 00:00:00", "2024-01-05 10:30:00", "2024-01-05 10:30:00.5"]
    yield "awkward-instant", [times, instants], ("string", "timestamp"), "inner"


def chosen(product: Product, cases: Path, only: str) -> list[Scenario]:
    """Those whose names the regular expression finds, but for the generated rows."""
    found = [from_keys(product, *awkward) for awkward in awkward_keys() if re.search(only, awkward[0])]
    found += reported_cases(product, cases, only)
    if any(re.search(only, name) for name in INCIDENTS):
        found += (incident for incident in incidents(product) if re.search(only, incident.name))
    return found


def generated(product: Product, rows: int, right_type: str) -> Scenario:
    """Six tenths of the rows are on the left. Some of their ids are too close for a double, and some are soiled."""
    left_rows = rows * 6 // 10
    files = [product.folder / f"generated-{side}.csv" for side in SIDES]
    if not files[0].exists():
        endings = {13: "\r\n", 17: "\u200b"}
        with files[0].open("w", newline="") as left, files[1].open("w") as right:
            left.write("id,k\n")
            right.write("id,k\n")
            for row in range(left_rows):
                number = FIRST_ID + 1024 * row - (1021 if row % 500 == 1 else 0)
                left.write(f'{row},"{"00" * (row % 1000 == 7)}{number}{endings.get(row % 1000, "")}"\n')
                if row % 3 != 1:
                    right.write(f"{row},{number}\n")
    number_sql = f"{FIRST_ID} + 1024 * id - IF(id % 500 = 1, 1021, 0)"
    ending_sql = "CASE id % 1000 WHEN 13 THEN {crlf} WHEN 17 THEN {zwsp} ELSE '' END"
    selects = [f"SELECT id, concat(IF(id % 1000 = 7, '00', ''), CAST({number_sql} AS {{text}}), {ending_sql}) AS k "
               f"FROM {{ids}} WHERE id < {left_rows}",
               f"SELECT id, CAST({number_sql} AS {right_type}) AS k "
               f"FROM {{ids}} WHERE id < {left_rows} AND id % 3 <> 1"]
    return Scenario("generated", ("string", right_type), "inner", files, ["--on", "k=k"], generated=selects, one_in=100)


def load_keys(database: Database, table: str, logical: str, keys: Values) -> None:
    if len(keys) < 1000:
        database.load(table, logical, keys)
        return
    database.server.query(f"CREATE TABLE {table} (id INT, k {database.column_type(logical)}) "
                          + database.profile.table_options)
    step = 12_000  # Trino takes a million characters of SQL.
    for start in range(0, len(keys), step):
        cells = [(row, "-" if key is None else key.encode().hex())
                 for row, key in enumerate(keys[start:start + step], start)]
        if database.profile.is_slow:
            items = "split('" + ",".join(f"{row:06}{cell}" for row, cell in cells) + "', ',')"
            source = (f"UNNEST({items}) v(item)" if database.engine == "trino"
                      else f"(SELECT explode({items}) AS item) v")
            value = database.stored("CASE WHEN item NOT LIKE '%-' THEN substr(item, 7) END", logical)
            rows = f"SELECT CAST(substr(item, 1, 6) AS INT), {value} FROM {source}"
        else:
            rows = "VALUES " + ", ".join(
                f"({row}, {'NULL' if cell == '-' else database.stored(repr(cell), logical)})" for row, cell in cells)
        database.server.query(f"INSERT INTO {table} {rows}")


def generate_keys(database: Database, table: str, select: str) -> None:
    ids = ("(SELECT a * 10000 + b AS id FROM UNNEST(sequence(0, 999)) x(a), UNNEST(sequence(0, 9999)) y(b))"
           if database.engine == "trino" else "range(10000000)")
    rows = select.format(ids=ids, text=database.column_type("string"), crlf=database.stored("'0d0a'", "string"),
                         zwsp=database.stored("'e2808b'", "string"))
    database.server.query(f"CREATE TABLE {table} {database.profile.table_options} AS {rows}")
