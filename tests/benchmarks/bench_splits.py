"""The schedule explorer, the log reader, and the timeline in the real window."""

import json
import random
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Bench, Race, Runner, fields, literal

TABLE = "hdfs://warehouse/clinic.db/visits"


def query_lines(query: int, threads: int, partitions: int, rng: random.Random) -> Iterator[str]:
    """One run of the loader, with all threads busy at once. About one load in 50 is held up before its read."""
    holding = {thread: thread for thread in range(threads)}
    begun: set[int] = set()
    read: dict[int, str | None] = {}
    taken, path = threads, ""
    while holding:
        thread = rng.choice(list(holding))
        start = f"2024-11-02 09:{query // 1000 % 60:02}:00,{query % 1000:03} DEBUG [hive-hive-{thread}] "
        loader = f"{start}io.prestosql.plugin.hive.BackgroundHiveSplitLoader - query=20241102_091500_{query:05}_k7w2p "
        if thread not in begun:
            begun.add(thread)
            yield f"{loader}loading partition day={holding[thread]}\n"
        elif thread not in read:
            path = f"{TABLE}/day={holding[thread]}"
            read[thread] = None if rng.random() < 0.02 else path
            yield f"{loader}setInputPaths {path} conf={query:08x}\n"
        else:
            listed = read.pop(thread) or path
            yield f"{start}org.apache.hadoop.mapred.FileInputFormat - Total input files to process : 2\n"
            yield f"{loader}getSplits returned 2 splits [{listed}/000000_0:0+16384, {listed}/000001_0:0+353]\n"
            begun.remove(thread)
            holding[thread] = taken
            if taken >= partitions:
                del holding[thread]
            taken += 1


def write_log(queries: int, threads: int, partitions: int, path: Path) -> None:
    rng = random.Random(1)
    with path.open("w") as log:
        for query in range(queries):
            log.writelines(query_lines(query, threads, partitions, rng))


def wrong_queries(output: str) -> list[int]:
    found = re.search(r"([\d,]+) of [\d,]+ queries are wrong", output)
    return [int(found[1].replace(",", ""))] if found else []


def seconds_of(field: str, output: str) -> float:
    return float(json.loads(output)[field])


def explorer_races(bench: Bench) -> Iterator[Race]:
    def sums_to_all_schedules(output: str) -> list[int]:
        found = json.loads(output)
        return [found["exact"], int(found["schedules"]), sum(map(int, found["counts"].values()))]

    for largest in (1000, 10**12):
        rows = ",".join(map(str, random.Random(largest).sample(range(largest), 12)))
        command: list[str | Path] = [bench.cli, "splits", "explore", "--threads", "4", "--rows", rows, "--json"]
        yield Race(f"Explore 4 threads by 12 partitions of up to {largest:,} rows",
                   Runner("Inquest", command, sums_to_all_schedules),
                   within_seconds=1, expected=[True, 12_111_788_113_920, 12_111_788_113_920])


def races(bench: Bench) -> Iterator[Race]:
    yield from explorer_races(bench)

    log = bench.cached("server.log", "2", partial(write_log, 31_250, 4, 8))
    peer = bench.duckdb(f"""
        WITH lines AS (
            SELECT row_number() OVER () AS number, regexp_extract(line,
                '\\[(\\S+)\\] \\S+ - query=(\\S+) (?:loading partition (.*)|getSplits .*?/(day=\\d+)/)',
                ['thread', 'query', 'meant', 'listed']) AS part
            FROM read_csv({literal(log)}, delim='\\t', quote='', header=false, columns={{'line': 'VARCHAR'}})
            WHERE contains(line, ' loading partition ') OR contains(line, ' getSplits ')),
        loads AS (
            SELECT part.query, part.listed, lag(part.meant) OVER (PARTITION BY part.thread ORDER BY number) AS meant
            FROM lines)
        SELECT count(DISTINCT query) FROM loads WHERE listed <> '' AND listed <> meant""")
    yield Race("Judge a log of a million lines",
               Runner("Inquest", [bench.cli, "splits", "analyze", log], wrong_queries),
               [peer], times_faster=2, within_seconds=2)

    window = bench.program("window_splits")
    yield Race("Drop that log on the window, until its verdict",
               Runner("Inquest", [window, log], fields("steps"), partial(seconds_of, "open")),
               within_seconds=2, expected=[16])

    crowded = bench.cached("crowded.log", "2", partial(write_log, 1, 64, 50_000))
    yield Race("Pan and zoom 64 threads and 100,000 events at 1920x1080, the 95th percentile of frames",
               Runner("Inquest", [window, crowded], fields("steps"), partial(seconds_of, "frame")),
               within_seconds=0.016, expected=[100_000])
