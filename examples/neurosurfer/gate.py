"""Runs a neurosurfer graph only if flowvet accepts it. The graph beside this file calls no model.

pip install neurosurfer
python examples/neurosurfer/gate.py examples/neurosurfer/shorten.yaml "Some text to shorten"
"""

import sys
from pathlib import Path

import flowvet
import missing_module  # noqa: F401
from neurosurfer.graph import GraphExecutor, load_graph

path = Path(sys.argv[1])
report = flowvet.validate(path, environment="neurosurfer")
if not report.ok:
    sys.exit(str(report))

print(GraphExecutor(load_graph(path)).run({"text": sys.argv[2], "width": 20}).final)
