"""What is said of a narrative."""

from dataclasses import dataclass
from typing import Literal

from ._records import Record


@dataclass(frozen=True)
class Span(Record):
    """The words are `claim[span.start : span.end]`."""

    start: int
    end: int


@dataclass(frozen=True)
class Cell(Record):
    table: int | None
    row: int
    column: str
    label: str
    value: float


@dataclass(frozen=True)
class ClaimIssue(Record):
    rule: str
    claim: int
    """Which of the claims it is in."""
    sentence: str
    span: Span
    message: str
    detail: str
    cells: tuple[Cell, ...]
    replacement: str | None
    """The right figure, to put in place of the span."""


@dataclass(frozen=True)
class ClaimVerdict(Record):
    status: Literal["unchecked", "supported", "contradicted"]


@dataclass(frozen=True)
class UngroundedFigure(Record):
    claim: int
    span: Span
    text: str


@dataclass(frozen=True)
class ClaimCheck(Record):
    valid: bool
    """Nothing is contradicted. `claims` says what was supported, and what was not checked."""
    issues: tuple[ClaimIssue, ...]
    claims: tuple[ClaimVerdict, ...]
    ungrounded: tuple[UngroundedFigure, ...]
    """Figures that nothing supports or contradicts."""

    def __bool__(self) -> bool:
        return self.valid
