"""One engine's Python client behind a line protocol, so that each can live in an environment of its own.

A question is a JSON string of SQL. An answer is {"rows": [[text or null, ...], ...]} or {"error": message}.
"""
import json
import os
import sys
from collections.abc import Callable, Iterable
from decimal import Decimal
from importlib import import_module
from typing import Any

Run = Callable[[str], Iterable[Iterable[object]]]


def through_cursor(connection: Any) -> Run:
    def run(sql: str) -> Any:
        cursor = connection.cursor()
        cursor.execute(sql)
        return cursor.fetchall() if cursor.description else []
    return run


def sqlite(_: str) -> Run:
    return through_cursor(import_module("sqlite3").connect(":memory:", isolation_level=None))


def duckdb(_: str) -> Run:
    connection = import_module("duckdb").connect(config={"threads": 1, "autoinstall_known_extensions": False})
    return lambda sql: connection.execute(sql).fetchall()


def mysql(folder: str) -> Run:
    client = import_module("pymysql")
    # With no decoders, every value arrives as the server's own text.
    return through_cursor(client.connect(unix_socket=f"{folder}/mysql.sock", user="root", autocommit=True,
                                         charset="utf8mb4", conv=dict(client.converters.encoders)))


def postgresql(folder: str) -> Run:
    connection = import_module("psycopg2").connect(host=folder, user="postgres", client_encoding="UTF8")
    connection.autocommit = True
    return through_cursor(connection)


def spark(folder: str) -> Run:
    builder = import_module("pyspark.sql").SparkSession.builder.master("local[1]")
    for name, value in {"driver.host": "127.0.0.1", "driver.bindAddress": "127.0.0.1", "ui.enabled": "false",
                        "ui.showConsoleProgress": "false", "sql.shuffle.partitions": "1",
                        "sql.session.timeZone": "UTC", "sql.warehouse.dir": f"{folder}/warehouse"}.items():
        builder = builder.config("spark." + name, value)
    session = builder.getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    return lambda sql: session.sql(sql).collect()


def as_text(value: object) -> str | None:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        return format(value, "f")
    return None if value is None else str(value)


def main() -> None:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    clients = {client.__name__: client for client in (sqlite, duckdb, mysql, postgresql, spark)}
    run = clients[sys.argv[1]](os.getcwd())
    for line in sys.stdin:
        answer: dict[str, object]
        try:
            answer = {"rows": [[as_text(value) for value in row] for row in run(json.loads(line))]}
        except Exception as error:  # Each client has its own family of errors, and Spark several.
            answer = {"error": str(error)[:500]}
        print(json.dumps(answer), file=answers)


if __name__ == "__main__":
    main()
