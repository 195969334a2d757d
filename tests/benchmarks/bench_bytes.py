"""Scanning for invisible characters, and encrypting a column."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Race, Runner, literal, numbers

CHARACTERS = ["000D", "000A", "0009", "200B", "00A0"]
KEY = b"demo-key-16-byte"


def scan_race(bench: Bench, title: str, table: Path, column: str) -> Race:
    def counts(output: str) -> list[int]:
        scanned = json.loads(output)["columns"][0]
        rows = {character["code"]: character["rows"] for character in scanned["characters"]}
        return [scanned["affected_rows"], *(rows.get(f"U+{code}", 0) for code in CHARACTERS)]

    classes = ["".join(rf"\x{{{code}}}" for code in codes) for codes in [CHARACTERS, *([one] for one in CHARACTERS)]]
    sums = ", ".join(f"count(*) FILTER (regexp_matches({column}, '[{members}]'))" for members in classes)
    return Race(title, Runner("Inquest", [bench.cli, "scan", table, "--column", column, "--json"], counts),
                [bench.duckdb(f"SELECT {sums} FROM read_csv({literal(table)}, all_varchar = true)", numbers)],
                times_faster=3)


def encrypt_race(bench: Bench) -> Race:
    table = bench.table("phones.csv",
                        f"SELECT 10000000000 + i * 7919 % 900000000 AS phone FROM range({bench.rows}) AS t(i)")
    phone = subprocess.check_output(["tail", "-n1", table], text=True).strip()
    last = subprocess.run(["openssl", "enc", "-aes-128-ecb", "-a", "-A", "-K", KEY.hex()], check=True, text=True,
                          input=phone, capture_output=True).stdout.strip()

    def seconds_for_as_many_blocks(output: str) -> float:
        bytes_a_second = float(next(line for line in output.splitlines() if line.startswith("+F")).split(":")[-1])
        return bench.rows * 16 / bytes_a_second

    return Race(
        "Encrypt phone numbers to Base64, against bare AES blocks",
        Runner("Inquest", [bench.program("encrypt"), table, "phone"], lambda output: output.split()[:2],
               lambda output: float(output.split()[2]), statuses=(0,)),
        # It only counts blocks, so the answer to agree on comes from `openssl enc`.
        [Runner("openssl speed", ["openssl", "speed", "-mr", "-elapsed", "-seconds", "1", "-bytes", "16", "-evp",
                                  "aes-128-ecb"],
                lambda _: [str(bench.rows), last], seconds_for_as_many_blocks, statuses=(0,))],
        times_faster=0.25)


def races(bench: Bench) -> Iterator[Race]:
    def contacts(name: str, ending: str) -> Path:
        return bench.table(name, f"""
            SELECT 1000 + i // 8 AS user_id, base64(unhex(md5(i::VARCHAR))) || {ending} AS phone
            FROM range({bench.rows}) AS t(i)""")

    yield scan_race(bench, "Scan Base64 that nearly all ends in CR LF", contacts("contacts.csv", """
        CASE WHEN noise(i, 1) % 10000 = 0 THEN chr(8203) WHEN noise(i, 1) % 18 = 0 THEN chr(9)
            ELSE chr(13) || chr(10) END"""), "phone")
    yield scan_race(bench, "Scan Base64 that is nearly all clean",
                    contacts("clean-contacts.csv", "if(noise(i, 1) % 1000 = 0, chr(9), '')"), "phone")
    yield scan_race(bench, "Scan names in Chinese and with accents", bench.table("names.csv", f"""
        SELECT i AS id, ['张伟', '欧阳 娜娜', 'José García', 'Anna Smith', 'محمد علي'][noise(i, 1) % 5 + 1] || i % 997
            || if(noise(i, 2) % 50 = 0, chr(160), '') AS name
        FROM range({bench.rows}) AS t(i)"""), "name")
    yield encrypt_race(bench)
