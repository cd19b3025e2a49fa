#!/usr/bin/env python3
"""Validates a workflow, applies the safe fixes, and prints what an agent would be given to repair the rest.

    flowvet serve --env neurosurfer
    python3 examples/client.py graph.yaml [--write] [--server URL]

Exit status: 0 accepted, 1 refused, 2 no verdict.
"""

import argparse
import json
import sys
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

# Workflows may hold secrets, so they do not go through whatever proxy the shell names.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def post(server: str, path: str, workflow: str) -> dict[str, Any]:
    body = json.dumps({"workflow": workflow}).encode()
    request = urllib.request.Request(f"{server}{path}?summary", body, {"Content-Type": "application/json"})
    try:
        with OPENER.open(request, timeout=30) as response:
            answer: dict[str, Any] = json.load(response)
            return answer
    except urllib.error.HTTPError as error:
        raise OSError(json.load(error)["error"]["message"]) from error


def vet(server: str, workflow: str) -> tuple[str, dict[str, Any]]:
    """The workflow after its safe fixes, and the report on that."""
    report = post(server, "/validate", workflow)
    if not report["issues"]:
        return workflow, report
    answer = post(server, "/fix", workflow)
    for issue in answer["fixed"]:
        print(f"Fixed: {issue['message']}", file=sys.stderr)
    return answer["workflow"], answer["report"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--server", default="http://127.0.0.1:8787")
    parser.add_argument("--write", action="store_true", help="save the fixed workflow")
    arguments = parser.parse_args()
    try:
        original = arguments.file.read_bytes().decode()
        fixed, report = vet(arguments.server, original)
        if arguments.write and fixed != original:
            arguments.file.write_bytes(fixed.encode())
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(report["summary"])
    return 0 if report["ok"] else 1


if __name__ == "__main__":
    sys.exit(main())
