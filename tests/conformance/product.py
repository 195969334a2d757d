"""Inquest's own answers, through its command line."""
import json
import subprocess
from pathlib import Path
from typing import Any

from pool import Values


class Product:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder

    def write(self, table: str, values: Values, column: str = "k") -> Path:
        """A CSV file of (id, column), in which an unquoted empty cell is NULL."""
        def quoted(value: str | None) -> str:
            return "" if value is None else '"' + value.replace('"', '""') + '"'
        path = self.folder / f"{table}.csv"
        lines = [f"id,{quoted(column)}", *(f"{row},{quoted(value)}" for row, value in enumerate(values))]
        path.write_bytes("\n".join(lines).encode() + b"\n")
        return path

    def ask(self, *arguments: str | Path) -> dict[str, Any]:
        done = subprocess.run([self.program, *arguments, "--json"], capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            raise SystemExit(f"inquest-cli {' '.join(map(str, arguments))} ended with {done.returncode}: {done.stderr}")
        return dict(json.loads(done.stdout))

    def cast(self, engine: str, table: Path, source: str, target: str, *options: str,
             column: str = "k") -> dict[str, Any]:
        return self.ask("cast", table, "--column", column, "--engine", engine, "--from", source, "--to", target,
                        *options)

    def join(self, engine: str, left: Path, right: Path, left_type: str, right_type: str, *options: str,
             on: str = "k=k") -> dict[str, Any]:
        return self.ask("join", left, right, "--on", on, "--engine", engine, "--left-type", left_type, "--right-type",
                        right_type, "--list", *options)
