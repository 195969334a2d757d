"""The Join and Tables pages in the real window."""

import json
from collections.abc import Callable, Iterator

from harness import Bench, Race, Runner


def races(bench: Bench) -> Iterator[Race]:
    program = bench.program("window_join")

    def race(title: str, arguments: list[str], seconds: Callable[[dict], float], goal: float | None) -> Race:
        return Race(title, Runner("Inquest", [program, *arguments], lambda _: None,
                                  lambda output: seconds(json.loads(output)), statuses=(0,)), within_seconds=goal)

    files = [str(bench.checkouts()), str(bench.surveys())]
    yield race("Window: start to a sample's verdict", [], lambda times: times["seconds"], 0.5)
    yield race("Window: two dropped files to the verdict", files, lambda times: times["verdict"]["shown"], None)
    yield race("Window: two dropped files to their rows", files, lambda times: times["verdict"]["acted"], None)
    yield race("Window: longest stall in load, join, scroll, sort, filter, search and cancel", files,
               lambda times: max(action["stall"] for action in times.values()), 0.05)
