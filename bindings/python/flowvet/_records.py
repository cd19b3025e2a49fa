"""Dataclasses from the engine's JSON, and back."""

import functools
import re
import types
import typing
from typing import Any, Self


class Record:
    def to_dict(self) -> dict[str, Any]:
        """As the program prints it with `--format json`, with keys in camel case."""
        return {key: _written(getattr(self, name)) for name, key, _ in self._fields()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """The opposite of `to_dict`."""
        return cls(**{name: _read(hint, data.get(key)) for name, key, hint in cls._fields()})

    @classmethod
    @functools.cache
    def _fields(cls) -> list[tuple[str, str, Any]]:
        """Each field's name, its key in JSON and its type."""
        hints = typing.get_type_hints(cls)
        return [(name, re.sub("_(.)", lambda found: found[1].upper(), name), hint) for name, hint in hints.items()]


def _read(hint: Any, value: Any) -> Any:
    if isinstance(value, list):
        return tuple(_read(typing.get_args(hint)[0], item) for item in value)
    if isinstance(value, dict):
        kind = typing.get_args(hint)[0] if isinstance(hint, types.UnionType) else hint
        return kind.from_dict(value) if hasattr(kind, "from_dict") else value
    return value


def _written(value: object) -> object:
    if isinstance(value, tuple):
        return [_written(item) for item in value]
    return value.to_dict() if isinstance(value, Record) else value
