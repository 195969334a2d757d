"""Inquest's client against a real Trino: the login, the catalogue, every digit and byte, `$path`, and a cancel."""
import hashlib
import secrets
import signal
import socket
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from product import Product
from servers import Server, Workshop, installed, start_trino

# Each with its type, its value in SQL, and the bytes that must arrive.
CELLS = [
    ("k", "bigint", "9223372036854775807", b"9223372036854775807"),
    ("wide", "decimal(38,2)", "DECIMAL '123456789012345678901234567890123456.70'",
     b"123456789012345678901234567890123456.70"),
    ("ratio", "double", "0.1E0 + 0.2E0", b"0.30000000000000004"),
    ("moment", "timestamp(9)", "TIMESTAMP '2024-01-05 10:30:00.123456789'", b"2024-01-05 10:30:00.123456789"),
    ("soiled", "varchar", "from_utf8(X'EFBBBF61000D0AF09F9880')", b"\xef\xbb\xbfa\x00\r\n\xf0\x9f\x98\x80"),
    ("padded", "char(4)", "'ab'", b"ab  "),
    ("blob", "varbinary", "X'FF00FE'", b"\xff\x00\xfe"),
    ("list", "array(bigint)", "ARRAY[9007199254740993]", b"[9007199254740993]"),
    ("Odd name", "varchar", "''", b""),
    ("absent", "varchar", "NULL", None),
]


def start_full_trino(shop: Workshop, is_large: bool) -> Server:
    """Also with Hive tables in its own folder, and a second port on 127.0.0.1 that asks for a password over TLS."""
    def configure(etc: Path) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Trino", "-addext",
                        "subjectAltName=IP:127.0.0.1", "-keyout", etc / "key.pem", "-out", etc / "ca.pem"],
                       check=True, capture_output=True)
        password, salt = secrets.token_hex(), secrets.token_bytes(16)
        digest = hashlib.pbkdf2_hmac("sha1", password.encode(), salt, 1000, 64)
        additions = {
            "password": password,
            "tls-url": f"https://127.0.0.1:{port}",
            "server.pem": (etc / "key.pem").read_text() + (etc / "ca.pem").read_text(),
            "password.db": f"conformance:1000:{salt.hex()}:{digest.hex()}\n",
            "password-authenticator.properties": "password-authenticator.name=file\n"
                                                 "file.password-file=etc/password.db\n",
            "catalog/memory.properties": "memory.max-data-per-node=2GB\n",
            "catalog/hive.properties": f"hive.metastore=file\nhive.metastore.catalog.dir=file://{shop.folder}/hive\n"
                                       "hive.security=allow-all\nhive.compression-codec=NONE\n",
            "config.properties": f"http-server.https.enabled=true\nhttp-server.https.port={port}\n"
                                 "http-server.https.keystore.path=etc/server.pem\n"
                                 "http-server.authentication.type=PASSWORD\n"
                                 "http-server.authentication.allow-insecure-over-http=true\n"
                                 f"internal-communication.shared-secret={secrets.token_hex(64)}\n"
                                 + "query.max-memory-per-node=5GB\n" * is_large}
        for name, text in additions.items():
            with (etc / name).open("a") as file:
                file.write(text)
        plugin = "plugin/password-authenticators"
        (shop.folder / plugin).symlink_to(installed("trino") / "opt/trino-server" / plugin)
    return start_trino(shop, ("memory", "hive"), ["-Xmx8g", "-XX:TieredStopAtLevel=4"] * is_large, configure)


class ClientCheck:
    def __init__(self, product: Product, server: Server, folder: Path) -> None:
        self.product, self.server, self.folder = product, server, folder
        etc = folder / "etc"
        self.login: list[str | Path] = ["--server", (etc / "tls-url").read_text(), "--user", "conformance", "--ca-file",
                                        etc / "ca.pem", "--password-file", etc / "password"]

    def pulled(self, table: str) -> list[tuple[bytes | None, ...]]:
        case = self.product.folder / f"{table}.inquest"
        loaded = self.product.ask("warehouse", "pull", "sample", table, table, "--on", "k=k", "--engine", "trino",
                                  "--one-in", "1", "--into", case, *self.login)["tables"][0]["table"]
        with closing(sqlite3.connect(case)) as connection:
            connection.text_factory = bytes
            return connection.execute(f"SELECT * FROM {loaded}").fetchall()

    def cells(self) -> Iterator[str]:
        table = "memory.default.cells"
        self.server.query(f"CREATE TABLE {table} AS SELECT "
                          + ", ".join(f'CAST({value} AS {logical}) AS "{name}"' for name, logical, value, _ in CELLS))
        for name, entry in (("", "memory"), ("memory", "default"), ("memory.default", "cells"), (table, "odd name")):
            entries = self.product.ask("warehouse", "browse", name, *self.login)["entries"]
            if entry not in [item["name"] for item in entries]:
                yield f"browsing '{name}' does not show {entry}"
        yield from (f"{cell[0]} arrives as {value!r}" for cell, value in zip(CELLS, self.pulled(table)[0])
                    if value != cell[3])

    def hive_tables(self) -> Iterator[str]:
        self.server.query("CREATE SCHEMA hive.shop")
        self.server.query("CREATE TABLE hive.shop.notes (k varchar) WITH (format = 'TEXTFILE')")
        keys = [b"REDIS0006\xff\xdc\xb3", b"\xd6\xd0\xce\xc4", b"plain"]
        (self.folder / "hive/shop/notes/part-0").write_bytes(b"\n".join(keys) + b"\n")
        if (arrived := sorted(row[0] or b"" for row in self.pulled("hive.shop.notes"))) != sorted(keys):
            yield f"bytes that are not UTF-8 arrive as {arrived}"

        self.server.query("CREATE TABLE hive.shop.visits WITH (partitioned_by = ARRAY['dt']) AS "
                          "SELECT n, CAST(n % 3 AS varchar) AS dt FROM UNNEST(sequence(1, 865)) v(n)")
        runs = self.product.ask("warehouse", "paths", "hive.shop.visits", "--runs", "3", "--into",
                                self.product.folder / "paths.inquest", *self.login)
        outcomes = [(run["count"], run["verdict"]) for run in runs["runs"]]
        if outcomes != [(865, "correct")] * 3 or ", dt," not in str(runs):
            yield f"the $path count gives {runs}"

    def wrong_password(self) -> Iterator[str]:
        wrong = self.product.folder / "wrong-password"
        wrong.write_text("wrong")
        done = subprocess.run([self.product.program, "warehouse", "browse", *self.login[:-1], wrong],
                              capture_output=True, text=True, check=False)
        if done.returncode != 2 or "HTTP 401" not in done.stderr:
            yield f"a wrong password gives {done.stderr}"

    def cancel(self) -> Iterator[str]:
        def states() -> list[str | None]:
            rows = self.server.query("SELECT coalesce(error_code, state) FROM system.runtime.queries "
                                     "WHERE source = 'inquest' AND query LIKE 'WITH%endless%'")
            return [row[0] for row in rows]
        many, view = "UNNEST(sequence(1, 9999))", "memory.default.endless"
        self.server.query(f"CREATE VIEW {view} AS SELECT (a + b + c) % 7 AS k "
                          f"FROM {many} x(a), {many} y(b), {many} z(c)")
        with subprocess.Popen([self.product.program, "warehouse", "audit", view, "memory.default.cells", "--on", "k=k",
                               "--engine", "trino", *self.login], stdout=subprocess.DEVNULL) as audit:
            while audit.poll() is None and states() != ["RUNNING"]:
                time.sleep(0.5)
            audit.send_signal(signal.SIGINT)
        if states() != ["USER_CANCELED"]:
            yield f"after Ctrl+C the query is {states()}"

    def differences(self) -> Iterator[str]:
        for check in (self.cells, self.hive_tables, self.wrong_password, self.cancel):
            print(f"  client: {check.__name__}", flush=True)
            yield from check()
