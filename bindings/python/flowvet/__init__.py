"""Tells you that an LLM workflow will not run, and why, before any model is called.

A workflow is YAML or JSON text, a dict, or the `pathlib.Path` of a file or a package.
An environment or a config is a dict, or the path of a file. The environment "neurosurfer" lists that engine's tools.
"""

import json
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._arguments import Setting, Workflow, given_settings, given_workflow
from ._claims import Cell, ClaimCheck, ClaimIssue, ClaimVerdict, Span, UngroundedFigure
from ._native import InputError
from ._report import BlindSpot, Fix, Fixed, Issue, Location, Report, Requirement, Suppressed
from ._tables import given_findings

__version__ = _native.VERSION
__all__ = [
    "BlindSpot",
    "Cell",
    "ClaimCheck",
    "ClaimIssue",
    "ClaimVerdict",
    "Fix",
    "Fixed",
    "InputError",
    "Issue",
    "Location",
    "Report",
    "Requirement",
    "Span",
    "Suppressed",
    "UngroundedFigure",
    "check_claims",
    "fix",
    "requirements",
    "validate",
]


def validate(
    workflow: Workflow, *, environment: Setting = None, config: Setting = None, format: str | None = None
) -> Report:
    """Says what is wrong with a workflow. Text that does not parse gives a report too."""
    settings = given_settings(environment, config, format)
    return Report.from_dict(_answer(_native.validate(given_workflow(workflow), settings)))


def fix(workflow: Workflow, *, environment: Setting = None, config: Setting = None, format: str | None = None) -> Fixed:
    """Applies the fixes that guess nothing to a copy of the workflow. It writes no file.

    Raises InputError for a file that is too large to read.
    """
    answer = _answer(_native.fix(given_workflow(workflow), given_settings(environment, config, format)))
    return Fixed(
        workflow=json.loads(answer["text"]) if answer["isDict"] else answer["text"],
        fixed=tuple(map(Issue.from_dict, answer["fixed"])),
        report=Report.from_dict(answer["report"]),
    )


def requirements(
    workflow: Workflow,
    *,
    values: Mapping[str, str] | None = None,
    environment: Setting = None,
    config: Setting = None,
    format: str | None = None,
) -> list[Requirement]:
    """Lists what a run needs, and whether `values` (such as `os.environ`) or the environment has it.

    Raises InputError if the workflow cannot be read.
    """
    settings = given_settings(environment, config, format)
    answer = _native.requirements(given_workflow(workflow), settings, list((values or {}).items()))
    return [Requirement.from_dict(requirement) for requirement in _answer(answer)]


def check_claims(claims: str | Iterable[str], findings: object, *, config: Setting = None) -> ClaimCheck:
    """Checks one text or several against the data that they were written from.

    The findings are rows, a pandas or Polars frame, CSV or Markdown text, a dict, or the `pathlib.Path` of a file.
    """
    texts = [claims] if isinstance(claims, str) else list(claims)
    answer = _native.check_claims(texts, given_findings(findings), given_settings(None, config, None))
    return ClaimCheck.from_dict(_answer(answer))


def _answer(native: str) -> Any:
    answer, notes = json.loads(native)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return answer
