"""Writes the two files beside it. Needs pyarrow."""

from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa  # type: ignore
from pyarrow import orc, parquet  # type: ignore

COLUMNS = {
    "nested": ({"a": 1, "b": "x"}, pa.struct([("a", pa.int32()), ("b", pa.string())])),
    "id": (1541815603606036481, pa.int64()),
    "small": (-7, pa.int16()),
    "amount": (Decimal("0.00000001"), pa.decimal128(38, 10)),
    "ratio": (0.1, pa.float32()),
    "large": (1e16, pa.float64()),
    "day": (date(2024, 2, 29), pa.date32()),
    "moment": (datetime(1969, 12, 31, 23, 59, 58, 250000), pa.timestamp("us")),
    "flag": (True, pa.bool_()),
    "code": ("007\r\n", pa.string()),
    "raw": (b"caf\xe9", pa.binary()),
}

table = pa.table({name: pa.array([value, None], kind) for name, (value, kind) in COLUMNS.items()})
parquet.write_table(table, Path(__file__).with_name("types.parquet"), row_group_size=1)
orc.write_table(table, Path(__file__).with_name("types.orc"), compression="zlib")
