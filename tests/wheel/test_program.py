import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import flowvet
import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = shutil.which("flowvet", path=Path(sys.executable).parent)


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def test_the_typed_report_holds_all_that_the_program_prints(tmp_path):
    cases = [case for file in ROOT.glob("tests/conformance/*/*.json") for case in json.loads(file.read_text())]
    workflows = [case["workflow"] for case in cases if "workflow" in case]
    files = [tmp_path / f"{number}.json" for number in range(len(workflows))]
    for file, workflow in zip(files, workflows, strict=True):
        file.write_text(workflow if isinstance(workflow, str) else json.dumps(workflow))
    printed = run(PROGRAM, "check", "--format", "json", *files)
    assert printed.returncode == 1 and len(files) > 500
    assert [flowvet.validate(file).to_dict() for file in files] == list(map(json.loads, printed.stdout.splitlines()))


def test_it_runs_as_a_module_with_the_packages_version():
    assert run(sys.executable, "-m", "flowvet", "--version").stdout == f"flowvet {flowvet.__version__}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_stops_it(tmp_path):
    with subprocess.Popen([PROGRAM, "check", "--watch", tmp_path], stderr=subprocess.PIPE, text=True) as watching:
        next(line for line in watching.stderr if line.startswith("Watching"))
        watching.send_signal(signal.SIGINT)
        assert watching.wait(timeout=60) == -signal.SIGINT


def test_the_example_runs_a_sound_graph_on_neurosurfer_and_stops_a_broken_one(tmp_path):
    gate, graph = ROOT / "examples/neurosurfer/gate.py", ROOT / "examples/neurosurfer/shorten.yaml"
    assert "{'short': 'Some text to [...]'}" in run(sys.executable, gate, graph, "Some text to make shorter").stdout
    (tmp_path / "broken.yaml").write_text(graph.read_text().replace("[short]", "[shrot]"))
    refused = run(sys.executable, gate, tmp_path / "broken.yaml", "Some text")
    assert refused.returncode == 1 and 'Did you mean "short"?' in refused.stderr
