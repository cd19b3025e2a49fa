"""What is said of a workflow."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._records import Record


@dataclass(frozen=True)
class Location(Record):
    """Lines and columns count from 1."""

    file: str | None
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class Fix(Record):
    title: str
    safe: bool
    """It guesses nothing about what the author meant."""
    edits: tuple[dict[str, Any], ...]


@dataclass(frozen=True)
class Issue(Record):
    key: str
    """Unique in the report, and the same after unrelated edits."""
    rule: str
    severity: Literal["error", "warning", "info"]
    gap: bool
    """An error that a new tool would mend."""
    step: str | None
    step_path: tuple[str, ...]
    subject: str | None
    """The name at fault."""
    message: str
    detail: str | None
    suggestion: str | None
    path: str
    """A JSON Pointer into the workflow."""
    range: tuple[int, int] | None
    """The words at fault within the text at `path`, in UTF-16 units."""
    location: Location | None
    """None for a workflow that was given as a dict."""
    fixes: tuple[Fix, ...]


@dataclass(frozen=True)
class Suppressed(Issue):
    reason: str | None


@dataclass(frozen=True)
class BlindSpot(Record):
    """Something that was not checked."""

    name: str
    message: str
    steps: int
    needs_environment: bool


@dataclass(frozen=True)
class Report(Record):
    """The verdict on one workflow. Each issue is in exactly one of `errors`, `gaps`, `warnings` and `info`."""

    ok: bool
    format: str | None
    unchecked: tuple[str, ...]
    blind_spots: tuple[BlindSpot, ...]
    issues: tuple[Issue, ...]
    suppressed: tuple[Suppressed, ...]
    omitted: int

    @property
    def errors(self) -> list[Issue]:
        return [issue for issue in self.issues if issue.severity == "error" and not issue.gap]

    @property
    def gaps(self) -> list[Issue]:
        """The errors that a new tool would mend."""
        return [issue for issue in self.issues if issue.severity == "error" and issue.gap]

    @property
    def warnings(self) -> list[Issue]:
        return [issue for issue in self.issues if issue.severity == "warning"]

    @property
    def info(self) -> list[Issue]:
        return [issue for issue in self.issues if issue.severity == "info"]

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return _native.summarize(json.dumps(self.to_dict()))


@dataclass(frozen=True)
class Fixed:
    workflow: Any
    """Text for a text or a file, and a dict for a dict. A package's folder gives a dict of the files that were read."""
    fixed: tuple[Issue, ...]
    report: Report
    """Of the workflow as it is now."""


@dataclass(frozen=True)
class Requirement(Record):
    name: str
    kind: str | None
    """Such as `plugin` or `model`. A stored value has none."""
    required: bool
    satisfied: bool
    problem: str | None
    sources: tuple[str, ...]
