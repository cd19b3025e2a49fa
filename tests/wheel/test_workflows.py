import json
import os
import sys
import threading
from pathlib import Path

import flowvet
import pytest

POEM = {"name": "poem", "inputs": {"topic": "string"}, "nodes": [{"id": "a", "goal": "On {topic}"}], "outputs": ["a"]}


def poem(**step):
    return {**POEM, "nodes": [{**POEM["nodes"][0], **step}]}


def test_a_report_is_typed_and_reads_as_a_summary():
    report = flowvet.validate(json.dumps(poem(goal="On {topc}")))
    assert not report.ok and not report
    assert (report.errors[0].rule, report.errors[0].location.line) == ("unknown-variable", 1)
    assert 'Did you mean "topic"?' in str(report)
    assert flowvet.validate(poem(goal="On {topc}")).errors[0].location is None
    assert flowvet.validate("{").errors[0].rule == "syntax"


def test_settings_are_dicts_files_or_the_bundled_name(tmp_path):
    workflow = poem(kind="react", tools=["web_serch"])
    (tmp_path / "host.yaml").write_text("tools: [{name: web_search}]")
    assert "tools" in flowvet.validate(workflow).unchecked
    for environment in [{"tools": [{"name": "web_search"}]}, tmp_path / "host.yaml", "neurosurfer"]:
        assert flowvet.validate(workflow, environment=environment).errors[0].rule == "misspelled-tool"
    config = {"ignore": [{"rule": "misspelled-tool", "reason": "soon"}]}
    assert flowvet.validate(workflow, environment="neurosurfer", config=config).suppressed[0].reason == "soon"


def test_only_a_path_gets_the_nearest_config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("flowvet.toml").write_text("formats = ['dify']")
    Path("poem.json").write_text(json.dumps(POEM))
    assert not flowvet.validate(Path("poem.json")).ok
    assert flowvet.validate(Path("poem.json"), config={}).ok
    assert flowvet.validate(POEM).ok


def test_a_package_is_read_with_its_python(tmp_path):
    (tmp_path / "workflow.yaml").write_text("name: poem\nentrypoint: graph.yaml")
    (tmp_path / "graph.yaml").write_text(json.dumps(poem(kind="function", goal=None, callable="steps:wirte")))
    (tmp_path / "steps.py").write_text("def write(topic): ...")
    assert "write" in flowvet.validate(tmp_path).errors[0].suggestion
    (tmp_path / "steps.py").write_text("def (")
    with pytest.warns(UserWarning, match="steps.py is not checked"):
        assert flowvet.validate(tmp_path).ok


def test_fix_gives_back_the_form_that_it_was_given():
    broken = poem(goal="Use {} for {topic}.")
    fixed = flowvet.fix(broken)
    assert fixed.workflow == poem(goal="Use {{}} for {topic}.") != broken
    assert fixed.fixed and fixed.report.ok
    assert json.loads(flowvet.fix(json.dumps(broken)).workflow) == fixed.workflow


def test_requirements_say_what_is_set():
    environment = {"servers": [{"name": "github", "config": {"env": {"TOKEN": "${GH_TOKEN}"}}}]}
    for values, satisfied in [(None, False), ({"GH_TOKEN": "x"}, True)]:
        [need] = flowvet.requirements(POEM, environment=environment, values=values)
        assert (need.name, need.satisfied, need.sources) == ("GH_TOKEN", satisfied, ("server:github",))


def test_wrong_calls_raise_ordinary_exceptions(tmp_path):
    circle = {}
    circle["nodes"] = circle
    for call, kind, words in [
        (lambda: flowvet.validate(None), TypeError, "must be text"),
        (lambda: flowvet.validate(b"a: 1"), TypeError, "not bytes"),
        (lambda: flowvet.validate({"a": object()}), TypeError, "cannot be written as JSON"),
        (lambda: flowvet.validate(circle), ValueError, "Circular"),
        (lambda: flowvet.validate("\ud800"), ValueError, "surrogate"),
        (lambda: flowvet.validate(tmp_path / "gone.yaml"), flowvet.InputError, "cannot read"),
        (lambda: flowvet.validate(POEM, environment={"tool": []}), flowvet.InputError, "tools"),
        (lambda: flowvet.validate(POEM, config=3), TypeError, "config must be"),
        (lambda: flowvet.validate(POEM, format="n9n"), ValueError, "n8n"),
        (lambda: flowvet.requirements("{"), flowvet.InputError, "syntax"),
    ]:
        with pytest.raises(kind, match=words):
            call()


def test_a_deep_workflow_is_checked_from_a_thread_with_a_small_stack():
    steps = '[{"id": "a", "goal": "Write."}]'
    for _ in range(95):
        steps = f'[{{"id": "a", "kind": "subgraph", "body": {steps}}}]'
    reports = []
    usual = threading.stack_size(128 * 1024)
    thread = threading.Thread(target=lambda: reports.append(flowvet.validate(f'{{"name": "w", "nodes": {steps}}}')))
    thread.start()
    threading.stack_size(usual)
    thread.join()
    assert reports[0].format == "graph"


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")
def test_python_runs_on_while_a_call_works(tmp_path):
    # The call waits for the pipe, which only this thread's Python can fill.
    os.mkfifo(pipe := tmp_path / "pipe.json")
    reports = []
    thread = threading.Thread(target=lambda: reports.append(flowvet.validate(pipe)))
    thread.start()
    pipe.write_text(json.dumps(POEM))
    thread.join()
    assert reports[0].ok


def test_fix_never_gives_back_what_it_could_not_read(tmp_path):
    large = tmp_path / "large.json"
    large.write_text(" " * (33 << 20))
    with pytest.raises(flowvet.InputError):
        flowvet.fix(large)

    files = {"workflow.yaml": "name: poem", "graph.yaml": json.dumps(POEM)}
    folder = tmp_path / "poem"
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    (folder / "latin.py").write_bytes(b"# caf\xe9")
    assert flowvet.fix(folder).workflow == files

    (tmp_path / "one.json").write_text(json.dumps(files))
    assert json.loads(flowvet.fix(tmp_path / "one.json").workflow) == files
