#!/usr/bin/env python3
"""Checks layers, portability, format, scripts and C++. Build first: clang-tidy reads the files that moc writes."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENTRY_POINT = re.compile(r"^(int main\(|extern \"C\" int LLVMFuzzerTestOneInput)", re.MULTILINE)
PLATFORM_FILE = Path("core/base/platform.cpp")
# Beyond the headers of POSIX, with sys/file.h for flock, which the BSDs and macOS have too.
LINUX_HEADER = (r"#include <(?:(?:linux|asm|gnu|bits)/|(?:malloc|features|byteswap|endian|execinfo|elf|link)\.h|"
                r"sys/(?!(?:file|mman|resource|select|socket|stat|statvfs|time|types|uio|un|utsname|wait)\.h))[^>]*>")
LINUX_CALL = (r"\b(?:mremap|madvise|renameat2|fallocate|sync_file_range|readahead|syncfs|copy_file_range|sendfile|"
              r"vmsplice|memfd_create|statx|statfs|prctl|syscall|gettid|getauxval|get_nprocs|sysinfo|getrandom|"
              r"secure_getenv|mallopt|mallinfo2?|malloc_\w+|memrchr|rawmemchr|strchrnul|eventfd|signalfd|timerfd_\w+|"
              r"epoll_\w+|inotify_\w+|sched_[gs]etaffinity|sched_getcpu|pthread_\w+_np|\w+_unlocked)\(")
LINUX_NAME = (r"\b(?:O_(?:TMPFILE|DIRECT|NOATIME|PATH)|MAP_(?:POPULATE|HUGETLB|NORESERVE)|MADV_\w+|RENAME_[A-Z]+|"
              r"F_SETPIPE_SZ|RUSAGE_THREAD|__linux__|Q_OS_LINUX)\b|\"/(?:proc|sys|dev/shm)/")
Flag = tuple[str, ...]


def project_files(folders: list[str]) -> list[Path]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *folders]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    return sorted(Path(name) for name in set(names) if (ROOT / name).is_file() and not name.startswith("tests/data/"))


def passes(title: str, command: list[str]) -> bool:
    start = time.monotonic()
    run = subprocess.run(command, cwd=ROOT, text=True, errors="replace",
                         stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    outcome = f"FAILED\n{run.stdout}" if run.returncode else "ok"
    print(f"{title} ({time.monotonic() - start:.0f} s): {outcome}", flush=True)
    return run.returncode == 0


def has_no_faults(title: str, faults: list[str]) -> bool:
    print(f"{title}:", "\n".join(["FAILED", *faults]) if faults else "ok", flush=True)
    return not faults


def is_portable(sources: list[Path]) -> bool:
    linux_only = re.compile("|".join([LINUX_HEADER, LINUX_CALL, LINUX_NAME]))
    return has_no_faults("portability", [f"{source}: {found} belongs in {PLATFORM_FILE}"
                                         for source in sources if source != PLATFORM_FILE
                                         for found in linux_only.findall((ROOT / source).read_text())])


def words_are_translatable(sources: list[Path]) -> bool:
    """In ui and app/gui, a phrase stands in tr(), and so does a single word that is handed straight to a widget."""
    string = r'"(?:\\.|[^"\\])*"'
    exempt = rf"//[^\n]*|/\*.*?\*/|R\"\(.*?\)\"|'(?:\\.|[^'\\])*'|\b(?:tr|translate)\((?:[\s,]*{string})+"
    shows = r"(?:Text|ToolTip|AccessibleName|Title|Hint|addAction|addItem|\bLabel|Paragraph|Card)\((?:qs|QString\w*)\("
    token = re.compile(rf"{exempt}|(?P<shown>{shows}(?=\"))?(?P<text>{string})", re.DOTALL)
    phrase = re.compile(r"^(?!.*(?:px;|style=)).*(?:[A-Za-z] [a-z]{2,}[ .,\"]|\b[a-z]{2,} [a-z{%])")
    return has_no_faults("tr", [
        f"{source}: {found['text']} is not in tr()"
        for source in sources if str(source).startswith(("ui/", "app/gui/"))
        for found in token.finditer((ROOT / source).read_text())
        if found["text"] and (phrase.search(found["text"]) or found["shown"] and re.match('"[A-Z][a-z]', found["text"]))
    ])


def layers_hold(sources: list[Path]) -> bool:
    """Includes point from app to ui to core, and from a part of core only to those before it. Core has no Qt."""
    parts = re.findall(r"foreach\(part ([^)]*)\)", (ROOT / "core/CMakeLists.txt").read_text())[0].split()
    layers = [f"core/{part}/" for part in parts] + ["ui/widgets/", "ui/shell/", "ui/", "app/", "tests/"]

    def rank(path: str) -> int:
        return next((index for index, layer in enumerate(layers) if path.startswith(layer)), len(layers))

    faults = []
    for source in sources:
        for bracket, header in re.findall(r'^#include (["<])([^">]+)', (ROOT / source).read_text(), re.MULTILINE):
            points_up = bracket == '"' and not header.endswith((".moc", ".inc")) and rank(header) > rank(str(source))
            if points_up or (source.parts[0] == "core" and header.startswith("Q")):
                faults.append(f"{source} may not include {header}")
    return has_no_faults("layers", faults)


def sources_in(compiled: Path) -> list[Path]:
    """A unity build compiles files that only include the real ones."""
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(name) for name in re.findall(r'#include "(.*)"', compiled.read_text())]


def flags_by_folder(build: Path) -> dict[Path, dict[Flag, None]]:
    """The definitions and include paths that a folder's files are built with, in order and each once."""
    flags: dict[Path, dict[Flag, None]] = defaultdict(dict)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        for source in sources_in(Path(entry["file"])):
            for word, following in zip(words, words[1:]):
                if word.startswith(("-D", "-I")):
                    flags[source.parent][(word,)] = None
                elif word in ("-isystem", "-include"):
                    flags[source.parent][(word, following)] = None
    return flags


def tidy_units(sources: list[Path]) -> dict[Path, list[Path]]:
    """Most of clang-tidy's time goes to library headers, so a folder is read as one unit. Programs stand alone."""
    units: dict[Path, list[Path]] = defaultdict(list)
    for source in sources:
        if source.suffix == ".cpp":
            units[source if ENTRY_POINT.search((ROOT / source).read_text()) else source.parent].append(source)
    return units


def tidy_passes(name: Path, sources: list[Path], flags: list[Flag], build: Path) -> bool:
    # Included as text, since clang cannot read what GCC precompiled.
    precompiled = [flag[1] for flag in flags if flag[0] == "-include"]
    unit = build / "lint" / (str(name).replace("/", "_") + ".cpp")
    unit.parent.mkdir(exist_ok=True)
    unit.write_text("".join(f'#include "{path}" // NOLINT(bugprone-suspicious-include)\n'
                            for path in [*precompiled, *(ROOT / source for source in sources)]))
    # Templates that nothing uses stay unparsed, which spares much of the libraries.
    arguments = ["-std=c++20", "-fPIC", "-fdelayed-template-parsing", f"-I{ROOT}"]
    arguments += [word for flag in flags if flag[0] != "-include" for word in flag]
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
               f"--header-filter=^{re.escape(str(ROOT))}/(app|core|tests|ui)/", str(unit), "--"]
    return passes(f"clang-tidy {name}", command + arguments)


def tidy_all_pass(sources: list[Path], build: Path) -> bool:
    flags = flags_by_folder(build)

    def check(unit: tuple[Path, list[Path]]) -> bool:
        # A folder that this build leaves out, such as the fuzzers, is read as core is.
        own = flags.get(ROOT / unit[1][0].parent) or flags[ROOT / "core/base"]
        return tidy_passes(*unit, list(own), build)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(check, tidy_units(sources).items())))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", help="only these, from the project's root, such as core/text")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--quick", action="store_true", help="leave out clang-tidy")
    options = parser.parse_args()

    files = project_files(options.folders)
    if not files:
        parser.error("there are no files in " + ", ".join(options.folders))
    sources = [path for path in files if path.suffix in (".cpp", ".h")]
    scripts = [path for path in files if path.suffix == ".sh" or path == Path(".ci/run")]
    python = [path for path in files if path.suffix == ".py"]
    typed = [path for path in python if not path.name.startswith("test_")]

    results = [layers_hold(sources), is_portable(sources), words_are_translatable(sources)]
    for tool, arguments, chosen in [("clang-format", ["--dry-run", "--Werror"], sources),
                                    ("shellcheck", ["--external-sources"], scripts),
                                    ("flake8", ["--max-line-length=120"], python)]:
        if chosen:
            results.append(passes(tool, [tool, *arguments, *map(str, chosen)]))
    # Folder by folder, since scripts in different ones may share a name.
    for folder in sorted({path.parent for path in typed}):
        mypy = ["mypy", "--disallow-untyped-defs", "--ignore-missing-imports", f"--cache-dir={options.build}/mypy"]
        results.append(passes(f"mypy {folder}", mypy + [str(path) for path in typed if path.parent == folder]))
    if not options.quick:
        results.append(tidy_all_pass(sources, options.build.resolve()))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
