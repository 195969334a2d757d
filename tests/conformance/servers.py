"""Installs the real engines from conda-forge, starts them, and runs SQL on them.

    with start("trino") as server:
        rows = server.query("SELECT 1")

Trino and Spark listen on 127.0.0.1, MySQL and PostgreSQL on a socket in a private folder, and the others nowhere.
"""
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGES = {
    "clients": ["python=3.11", "pymysql", "psycopg2", "python-duckdb=1.5.1"],
    "mysql": ["mysql-server=9.6"],
    "postgresql": ["postgresql=18"],
    "spark3": ["pyspark=3.5", "python=3.11", "openjdk=8"],
    "spark4": ["pyspark=4", "python=3.11", "openjdk=17"],
    "trino": ["trino-server=434", "openjdk=17"],
}
# The queries are many and tiny, so the optimising compiler would never pay for itself.
JAVA_OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256m", "-Duser.timezone=UTC",
                "-Dfile.encoding=UTF-8"]

Rows = list[list[str | None]]
Command = Sequence[str | Path]


class QueryError(Exception):
    """The engine refused a query, or failed while running it."""


@dataclass
class Server:
    query: Callable[[str], Rows]
    version: str
    url: str = ""  # Only Trino has one.

    def succeeds(self, sql: str) -> bool:
        try:
            self.query(sql)
        except QueryError:
            return False
        return True


def installed(name: str) -> Path:
    """The folder of one environment of PACKAGES, which is made if it is missing."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    prefix = Path(os.environ.get("INQUEST_ENGINES", cache / "inquest-engines")).resolve() / name
    if not (prefix / "bin").is_dir():
        if not shutil.which("micromamba"):
            raise SystemExit("The real engines are installed with micromamba, which is not on the PATH.")
        print(f"Installing {' '.join(PACKAGES[name])} from conda-forge in {prefix}", file=sys.stderr)
        subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", str(prefix), "--channel",
                        "conda-forge", *PACKAGES[name]], check=True)
    return prefix


class Workshop(ExitStack):
    """A private folder, and the processes that run in it. They end with it."""

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="inquest-engine-")))
        self.log = self.enter_context((self.folder / "log").open("a"))
        self.processes: list[subprocess.Popen[str]] = []

    def spawn(self, command: Command, unprivileged: bool = False, piped: bool = False,
              **environment: str) -> subprocess.Popen[str]:
        user = "nobody" if unprivileged and os.geteuid() == 0 else None  # The databases refuse to run as root.
        if user:
            shutil.chown(self.folder, user)
        process = subprocess.Popen(
            command, cwd=self.folder, user=user, env={**os.environ, "TZ": "UTC", **environment}, encoding="utf-8",
            stdin=subprocess.PIPE, stdout=subprocess.PIPE if piped else self.log, stderr=self.log)
        self.enter_context(process)
        self.callback(process.terminate)
        self.processes.append(process)
        return process

    def run(self, command: Command, unprivileged: bool = False) -> None:
        if self.spawn(command, unprivileged).wait() != 0:
            raise self.failure(f"{command[0]} failed")
        self.processes.pop()

    def failure(self, what: str) -> SystemExit:
        return SystemExit(f"{what}. Its log ends:\n{(self.folder / 'log').read_text(errors='replace')[-3000:]}")

    def wait_until(self, ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 600
        while not ready():
            if time.monotonic() > deadline or any(process.poll() is not None for process in self.processes):
                raise self.failure("The server did not start")
            time.sleep(0.5)

    def converse(self, command: Command, **environment: str) -> Callable[[str], Rows]:
        """Starts a program that speaks the protocol of shell.py."""
        process = self.spawn(command, unprivileged=False, piped=True, **environment)

        def query(sql: str) -> Rows:
            assert process.stdin and process.stdout
            print(json.dumps(sql), file=process.stdin, flush=True)
            line = process.stdout.readline()
            if not line:
                raise self.failure("The engine stopped")
            answer = json.loads(line)
            if "error" in answer:
                raise QueryError(answer["error"])
            return list(answer["rows"])
        return query

    def connect(self, python: Path, client: str, version_sql: str, **environment: str) -> Server:
        query = self.converse([python, "-B", HERE / "shell.py", client], **environment)
        return Server(query, str(query(version_sql)[0][0]).split()[0])


def start_sqlite(shop: Workshop) -> Server:
    """The SQLite of this Python, which on Debian 12 is 3.40.1."""
    return shop.connect(Path(sys.executable), "sqlite", "SELECT sqlite_version()")


def start_duckdb(shop: Workshop) -> Server:
    return shop.connect(installed("clients") / "bin/python", "duckdb", "SELECT version()")


def start_mysql(shop: Workshop) -> Server:
    server = [str(installed("mysql") / "bin/mysqld"), "--no-defaults", f"--datadir={shop.folder}/data"]
    shop.run([*server, "--initialize-insecure"], unprivileged=True)
    shop.spawn([*server, f"--socket={shop.folder}/mysql.sock", "--skip-networking", "--mysqlx=OFF", "--skip-log-bin",
                "--default-time-zone=+00:00", "--secure-file-priv=NULL", "--innodb-flush-log-at-trx-commit=0"],
               unprivileged=True)
    shop.wait_until((shop.folder / "mysql.sock").exists)
    connection = shop.connect(installed("clients") / "bin/python", "mysql", "SELECT version()")
    # Naming the character set gives its default collation, whichever one the packager compiled in.
    connection.query("CREATE DATABASE conformance CHARACTER SET utf8mb4")
    connection.query("USE conformance")
    connection.query("INSTALL COMPONENT 'file://component_classic_hashing'")  # MD5 and SHA1 moved there in 9.6.
    return connection


def start_postgresql(shop: Workshop) -> Server:
    programs, folder = installed("postgresql") / "bin", str(shop.folder)
    shop.run([programs / "initdb", "-D", "data", "-U", "postgres", "-E", "UTF8", "--locale=C.UTF-8", "-A", "trust",
              "--no-sync"], unprivileged=True)
    shop.spawn([programs / "postgres", "-D", "data", "-k", folder, "-c", "listen_addresses=", "-c", "timezone=UTC",
                "-c", "fsync=off", "-c", "jit=off", "-c", "log_min_messages=fatal"], unprivileged=True)
    shop.wait_until(lambda: subprocess.run([programs / "pg_isready", "-q", "-h", folder], check=False).returncode == 0)
    connection = shop.connect(installed("clients") / "bin/python", "postgresql", "SHOW server_version")
    connection.query("CREATE EXTENSION pgcrypto")
    return connection


def java_home(prefix: Path) -> Path:
    return prefix / "lib/jvm" if (prefix / "lib/jvm").is_dir() else prefix


def start_spark(shop: Workshop, environment: str) -> Server:
    prefix = installed(environment)
    return shop.connect(prefix / "bin/python", "spark", "SELECT version()", JAVA_HOME=str(java_home(prefix)),
                        PATH=f"{prefix}/bin:{os.environ['PATH']}", SPARK_LOCAL_IP="127.0.0.1",
                        SPARK_LOCAL_DIRS=str(shop.folder), JAVA_TOOL_OPTIONS=" ".join(JAVA_OPTIONS))


def start_hive(shop: Workshop) -> Server:
    """The Hive that Spark 3.5 ships, on local MapReduce. It lacks the jars of the cost-based optimizer."""
    prefix, folder = installed("spark3"), shop.folder
    jars = next(prefix.glob("lib/python3.*/site-packages/pyspark/jars"))
    core = next(jars.glob("hive-exec-*.jar"))
    settings = {
        "hive.execution.engine": "mr", "hive.cbo.enable": "false", "hive.auto.convert.join": "false",
        "hive.vectorized.execution.enabled": "false", "mapreduce.framework.name": "local",
        "javax.jdo.option.ConnectionURL": "jdbc:derby:memory:metastore;create=true",
        "datanucleus.schema.autoCreateAll": "true", "hive.metastore.schema.verification": "false",
        "hive.metastore.warehouse.dir": f"{folder}/warehouse", "hive.exec.scratchdir": f"{folder}/scratch",
        "hive.exec.local.scratchdir": f"{folder}/local", "hadoop.tmp.dir": f"{folder}/hadoop",
        "mapreduce.jobtracker.staging.root.dir": f"{folder}/staging", "mapreduce.task.io.sort.mb": "4",
        "hive.exec.submit.local.task.via.child": "false", "hive.exec.counters.pull.interval": "20",
        "hive.strict.checks.cartesian.product": "false",  # It would refuse every NOT IN.
        "hive.stats.autogather": "false", "hive.jar.path": str(core)}
    shop.run([prefix / "bin/javac", "-proc:none", "-nowarn", "-cp", f"{jars}/*", "-d", folder, *HERE.glob("*.java")])
    query = shop.converse([prefix / "bin/java", "-Xmx2g", *JAVA_OPTIONS, f"-Djava.io.tmpdir={folder}", "-cp",
                           f"{folder}:{jars}/*", "HiveShell", *(f"{k}={v}" for k, v in settings.items())])
    return Server(query, core.name.split("-")[2])


def trino_query(url: str, sql: str) -> Rows:
    headers = {"X-Trino-User": "conformance", "X-Trino-Catalog": "memory", "X-Trino-Schema": "default",
               "X-Trino-Time-Zone": "UTC", "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME"}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    request = urllib.request.Request(url + "/v1/statement", sql.encode(), headers)
    rows: Rows = []
    while True:
        with direct.open(request) as response:
            reply = json.load(response)
        if "error" in reply:
            raise QueryError(reply["error"]["message"])
        rows += [[v if v is None or isinstance(v, str) else json.dumps(v) for v in row]
                 for row in reply.get("data", [])]
        if "nextUri" not in reply:
            return rows
        request = urllib.request.Request(reply["nextUri"], headers=headers)


def start_trino(shop: Workshop, connectors: Sequence[str] = ("memory",), java_options: Sequence[str] = (),
                configure: Callable[[Path], None] | None = None) -> Server:
    """One node, with a catalog named after each connector. `configure` can add to the files in its etc folder."""
    prefix = installed("trino")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    (shop.folder / "etc/catalog").mkdir(parents=True)
    (shop.folder / "plugin").mkdir()
    for connector in connectors:
        (shop.folder / f"etc/catalog/{connector}.properties").write_text(f"connector.name={connector}\n")
        (shop.folder / "plugin" / connector).symlink_to(prefix / "opt/trino-server/plugin" / connector)
    (shop.folder / "etc/config.properties").write_text(
        f"coordinator=true\nhttp-server.http.port={port}\ndiscovery.uri={url}\nnode.environment=conformance\n"
        "node.bind-ip=127.0.0.1\nnode.internal-address=127.0.0.1\nweb-ui.enabled=false\n"
        "enable-dynamic-filtering=false\n")  # It can leave out a row before its cast fails.
    if configure:
        configure(shop.folder / "etc")
    shop.spawn([java_home(prefix) / "bin/java", "-Xmx2g", "-XX:+UseG1GC", *JAVA_OPTIONS, *java_options,
                "-Dconfig=etc/config.properties", "-cp", f"{prefix}/opt/trino-server/lib/*",
                "io.trino.server.TrinoServer"])
    server = Server(lambda sql: trino_query(url, sql), "", url)
    shop.wait_until(lambda: "SERVER STARTED" in (shop.folder / "log").read_text(errors="replace")
                    and server.succeeds("CREATE TABLE IF NOT EXISTS ready AS SELECT 1 AS x"))
    server.version = str(server.query("SELECT version()")[0][0])
    return server


STARTERS: dict[str, Callable[[Workshop], Server]] = {
    "hive-2.3": start_hive,
    "spark-3.5": lambda shop: start_spark(shop, "spark3"),
    "spark-4": lambda shop: start_spark(shop, "spark4"),
    "trino": start_trino,
    "mysql": start_mysql,
    "postgresql": start_postgresql,
    "sqlite": start_sqlite,
    "duckdb": start_duckdb,
}


@contextmanager
def start(engine: str) -> Iterator[Server]:
    with Workshop() as shop:
        yield STARTERS[engine](shop)
