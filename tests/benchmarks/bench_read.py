"""Reading one column of a file. The product reads a file on one core, so the peer is held to one too."""

from collections.abc import Iterator

from harness import Bench, Race, Runner, literal, numbers


def races(bench: Bench) -> Iterator[Race]:
    rows = f"FROM read_csv({literal(bench.checkouts())}, all_varchar = true)"
    as_csv = "read_csv({}, all_varchar = true)"
    for title, table, reader in [
        ("CSV", bench.checkouts(), as_csv),
        ("CSV, every cell quoted", bench.table("all-quoted.csv", rows, "HEADER, FORCE_QUOTE *"), as_csv),
        ("TSV", bench.table("tabs.tsv", rows, "HEADER, DELIMITER '\t'"), as_csv),
        ("JSON Lines", bench.table("lines.jsonl", rows, "FORMAT json"), "read_json({}, columns = {{id: 'VARCHAR'}})"),
    ]:
        query = f"SET threads = 1; SELECT count(*), sum(strlen(id)) FROM {reader.format(literal(table))}"
        yield Race(f"Scan one column of {title}",
                   Runner("Inquest", [bench.program("scan"), table, "id"], numbers, statuses=(0,)),
                   [bench.duckdb(query)], times_faster=2)
