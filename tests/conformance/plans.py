"""Runs joins under the other plans of MySQL and Hive. Where a plan changes the pairs, Inquest's verdict must say so."""
import itertools
from collections.abc import Callable, Iterator

from comparison import unshared
from database import Database, Pairs
from pool import Pool
from product import Product
from recorder import table_name


def index_lookup(database: Database, outer: str, inner: str) -> Pairs:
    database.server.query(f"CREATE INDEX by_key ON {inner} (k)")
    pairs = database.pairs(
        f"SELECT l.id, r.id FROM {outer} l STRAIGHT_JOIN {inner} r FORCE INDEX (by_key) ON l.k = r.k")
    database.server.query(f"DROP INDEX by_key ON {inner}")
    return pairs


def map_join(database: Database, outer: str, inner: str) -> Pairs:
    database.server.query("SET hive.ignore.mapjoin.hint=false")
    return database.pairs(f"SELECT /*+ MAPJOIN(r) */ l.id, r.id FROM {outer} l JOIN {inner} r ON l.k = r.k")


# How to run the plan, the words by which a verdict names it, and the types to try (default: all).
PLANS: dict[str, tuple[Callable[[Database, str, str], Pairs], str, list[str]]] = {
    "mysql": (index_lookup, "an index", []),
    "hive-2.3": (map_join, "map join", ["string", "bigint", "decimal(38,0)", "decimal(20,2)", "double"]),
}


def plan_differences(product: Product, database: Database, pool: Pool) -> Iterator[str]:
    """The pool's tables are loaded already."""
    if database.engine not in PLANS:
        return
    run, words, types = PLANS[database.engine]
    files = {logical: product.write(table_name(logical), values) for logical, values in pool.items()}
    for left, right in itertools.product(types or pool, repeat=2):
        mine = product.join(database.engine, files[left], files[right], left, right)
        pairs = run(database, table_name(left), table_name(right))
        odd = unshared(pairs, mine["implicit"]["pair_list"])
        if odd and words not in mine["explanation"]:
            values = [(pool[left][row], pool[right][other]) for row, other in odd[:3]]
            yield f"{left} = {right}: the verdict does not say that {words} changes {len(odd)} pairs, such as {values}"
