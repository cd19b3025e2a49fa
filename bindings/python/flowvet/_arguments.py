"""Arguments, in the form that the native module takes."""

import datetime
import decimal
import json
import numbers
import os
from collections.abc import Mapping
from typing import Any, TypeAlias, TypedDict

FilePath: TypeAlias = os.PathLike[str]
Workflow: TypeAlias = str | Mapping[str, Any] | FilePath
Setting: TypeAlias = str | Mapping[str, Any] | FilePath | None
Given: TypeAlias = dict[str, str]


class Settings(TypedDict):
    environment: Given | None
    config: Given | None
    format: str | None


def given_workflow(workflow: Workflow) -> Given:
    if isinstance(workflow, str):
        # The encoder names the place of a lone surrogate, which the native module cannot take.
        workflow.encode()
        return {"text": workflow}
    if isinstance(workflow, os.PathLike):
        return {"path": os.fspath(workflow)}
    if isinstance(workflow, Mapping | list):
        return given_object(workflow)
    raise TypeError(f"workflow must be text, a dict or a pathlib.Path, not {type(workflow).__name__}")


def given_settings(environment: Setting, config: Setting, format: str | None) -> Settings:
    return Settings(environment=_setting("environment", environment), config=_setting("config", config), format=format)


def given_object(value: object) -> Given:
    return {"json": json.dumps(value, allow_nan=False, default=_plain)}


def _setting(name: str, setting: Setting) -> Given | None:
    if setting is None:
        return None
    if isinstance(setting, str | os.PathLike):
        return {"path": os.fspath(setting)}
    if isinstance(setting, Mapping):
        return given_object(setting)
    raise TypeError(f"{name} must be a dict or the path of a file, not {type(setting).__name__}")


def _plain(value: object) -> object:
    """What YAML loaders and database drivers give, and JSON lacks."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | decimal.Decimal):
        return float(value)
    raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
