"""Rows and data frames as findings. Frames are known by their methods, so that no library is imported."""

import datetime
import decimal
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

from ._arguments import Given, given_object


def given_findings(findings: Any) -> Given:
    if isinstance(findings, str):
        return {"text": findings}
    if isinstance(findings, os.PathLike):
        return {"path": os.fspath(findings)}
    if isinstance(findings, Mapping):
        return given_object({name: _within(value) for name, value in findings.items()})
    return given_object(_rows(findings))


def _within(value: Any) -> object:
    if isinstance(value, Mapping):
        return {_name(name): _within(inner) for name, inner in value.items()}
    if hasattr(value, "columns"):
        return _rows(value)
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return [_within(inner) for inner in value] if is_list else _cell(value)


def _rows(table: Any) -> list[object]:
    if hasattr(table, "to_frame"):
        table = table.to_frame()
    if hasattr(table, "iter_rows"):
        table = table.iter_rows(named=True)
    elif hasattr(table, "reset_index"):
        # An index of unnamed integers only numbers the rows. Any other, as after `groupby`, labels them.
        numbers_rows = table.index.names == [None] and table.index.dtype.kind in "iu"
        table = table.reset_index(drop=numbers_rows)
        table = table.astype(object).where(table.notna(), None).to_dict("records")
    elif isinstance(table, bytes) or not isinstance(table, Iterable):
        raise TypeError(f"findings must be rows, a data frame, text, a dict or a path, not {type(table).__name__}")
    return [_row(row) for row in table]


def _row(row: Any) -> object:
    if hasattr(row, "_asdict"):
        return _within(row._asdict())
    return _within(dict(row) if hasattr(row, "keys") else row)


def _name(column: object) -> str:
    parts = column if isinstance(column, tuple) else (column,)
    return " ".join(str(_cell(part)) for part in parts if part != "")


def _cell(value: Any) -> object:
    if isinstance(value, numbers.Real | decimal.Decimal):
        return value if math.isfinite(value) else None
    if isinstance(value, datetime.datetime) and value != value:  # noqa: PLR0124 - pandas' NaT
        return None
    if isinstance(value, datetime.datetime) and value.time() == datetime.time.min:
        return value.date()
    return value if isinstance(value, str | datetime.date | None) else str(value)
