//! Packages with Python files: each way that a read is seen or hidden.

use flowvet::python::learn;
use flowvet::{Environment, Options, Package, Report, Severity};
use serde_json::{Value, json};

type Files<'a> = &'a [(&'a str, &'a str)];

const CLEAN: [&str; 0] = [];
const BLIND: [&str; 1] = ["unused-input?"];

fn package(graph: &str, files: Files) -> Package {
    let mut package = Package::default();
    for (path, text) in [("workflow.yaml", "name: t"), ("graph.yaml", graph)].iter().chain(files) {
        package.insert(path, (*text).to_owned()).unwrap();
    }
    package
}

fn options(environment: Environment) -> Options {
    let mut options = Options::default();
    options.environment = environment;
    options
}

fn report(package: &Package, host: &str) -> Report {
    let host = Environment::parse(host).unwrap();
    let learned = learn(package, &host);
    let [joined, alone] = [host.with_learned(&learned), Environment::parse(&learned.to_string())]
        .map(|environment| package.validate(&options(environment.unwrap())));
    assert_eq!(rules(&joined), rules(&alone), "{learned}");
    joined
}

/// Sorted. A warning ends in `?`.
fn rules(report: &Report) -> Vec<String> {
    let mark = |severity| if severity == Severity::Warning { "?" } else { "" };
    let mut rules: Vec<_> =
        report.issues.iter().map(|issue| format!("{}{}", issue.rule, mark(issue.severity))).collect();
    rules.sort();
    rules
}

fn calling(path: &str, files: Files) -> Package {
    let step = format!("{{id: a, kind: function, callable: '{path}'}}");
    package(&format!("{{name: t, inputs: {{text: string}}, nodes: [{step}], outputs: [a]}}"), files)
}

fn run(source: &str) -> Vec<String> {
    rules(&report(&calling("steps:run", &[("steps.py", source)]), ""))
}

fn reading(read: &str, files: Files) -> Package {
    let plan = "{id: a, instructions: Plan., output_schema: 'shapes:Plan'}";
    let show = format!("{{id: b, depends_on: [a], instructions: 'Explain {{a.{read}}}.'}}");
    package(&format!("{{name: t, nodes: [{plan}, {show}], outputs: [b]}}"), files)
}

fn with_imports(source: &str) -> String {
    format!(
        "from typing import Annotated, Literal, Optional\nfrom pydantic import BaseModel, ConfigDict, Field\n{source}"
    )
}

fn can_read(read: &str, source: &str) -> bool {
    let found = rules(&report(&reading(read, &[("shapes.py", &with_imports(source))]), ""));
    assert!(found.iter().all(|rule| rule.starts_with("unknown-property")), "{source}: {found:?}");
    found.is_empty()
}

#[test]
fn a_parameter_clears_an_input() {
    for source in [
        "def run(text): ...",
        "async def run(text: str, limit=3) -> str: ...",
        "def run(*, text): ...",
        "def run(**anything): ...",
        "def run(first=1, /, *rest, text): ...",
        "run = lambda text: text",
        "run: object = lambda **all: all",
        "def run(): ...\ndef run(text): ...",
        "from other import *\ndef run(text): ...",
        "def run(text):\n    run = 1\nclass Other:\n    def run(self): ...",
        "\u{feff}def run(text):\r\n    return f'{text!r:>{9}}' + f\"{ {1: 2}[1] }\"\r\n",
        "import os\nos.environ['A'] = ''\ndef run(text): ...\nif __name__ == '__main__':\n    run('')",
    ] {
        assert_eq!(run(source), CLEAN, "{source}");
    }
}

#[test]
fn a_signature_proves_what_goes_wrong() {
    for source in ["def run(): ...", "def run(*text): ...", "def run(text, /): ...", "run = lambda: 1"] {
        assert_eq!(run(source), ["unexpected-argument", "unused-input"], "{source}");
    }
    for source in ["def run(text, limit): ...", "def run(*, limit, **rest): ..."] {
        assert_eq!(run(source), ["missing-argument"], "{source}");
    }
}

#[test]
fn what_reading_cannot_tell_leaves_a_warning() {
    for source in [
        "@wrap\ndef run(): ...",
        "from other import run",
        "import other as run",
        "def run(): ...\nrun = wrap(run)",
        "run, stop = make()",
        "if fast:\n    def run(): ...",
        "def run(): ...\ntry:\n    from fast import run\nexcept ImportError:\n    pass",
        "for run in all: pass",
        "with make() as run: pass",
        "match make():\n    case run: pass",
        "print(run := make())",
        "def run(): ...\nfrom other import *",
        "if fast:\n    from other import *",
        "def __getattr__(name): ...",
        "class run:\n    def __init__(self): ...",
        "def setup():\n    global run\n    run = 1\ndef run(): ...",
        "def run(limit): ...\nrun.__defaults__ = (1,)",
        "globals()['run'] = make()",
        "exec(code)",
        "import sys\nsetattr(sys.modules[__name__], 'run', make())",
        "def run(:",
        "print 'old'",
        "\0",
    ] {
        assert_eq!(run(source), BLIND, "{source}");
    }
}

#[test]
fn an_absurd_file_is_unknown() {
    let nested = |open: &str, close: &str, count| format!("x = {}1{}", open.repeat(count), close.repeat(count));
    let pairs = [
        ("(", ")"),
        ("[0,", "]"),
        ("(]", ""),
        ("-", ""),
        ("", "+1"),
        ("", ".a"),
        ("", "()"),
        ("lambda a,b:", ""),
        ("yield a,", ""),
        ("f'{", "}'"),
        ("1 if 1 else ", ""),
    ];
    for (open, close) in pairs {
        assert_eq!(run(&format!("def run(): ...\n{}", nested(open, close, 100_000))), BLIND, "{open}{close}");
        // Around the bound, where the tree is built.
        for count in [160, 240, 495] {
            run(&nested(open, close, count));
        }
    }
    assert_eq!(run(&nested("(", &format!("{})", "+1".repeat(200)), 200)), BLIND);
    assert_eq!(run(&format!("x = f'{{(a\ndef b:'{}')}}'", "+1".repeat(100_000))), BLIND);
    assert_eq!(run(&"x = 1\n".repeat(500_000)), BLIND);
    assert_eq!(run(&format!("def run(text): ...\nx = [{}]", "(-1, 'a'),\n".repeat(5_000))), CLEAN);
}

#[test]
fn a_name_that_the_module_lacks_is_reported_with_the_one_meant() {
    for source in ["", "class Steps:\n    def run(self): ...", "def outer():\n    def run(): ..."] {
        assert_eq!(run(source), ["unknown-callable", "unused-input?"], "{source}");
    }
    let found = report(&calling("steps.claen", &[("steps.py", "def clean(text): ...")]), "");
    assert!(found.issues.iter().any(|issue| issue.suggestion.as_deref() == Some("Did you mean \"steps.clean\"?")));
}

#[test]
fn modules_are_found_as_python_finds_them() {
    let (good, bad) = ("def run(text): ...", "def run(): ...");
    let found = |path, files| rules(&report(&calling(path, files), ""));
    let (nested, both, shadowed) =
        ([("nodes/tidy.py", good)], [("tidy.py", bad), ("tidy/__init__.py", good)], [("json.py", "")]);
    assert_eq!(found("nodes.tidy.run", &nested), CLEAN);
    assert_eq!(found("tidy:run", &both), CLEAN);
    assert_eq!(found("installed:run", &nested), BLIND);
    assert_eq!(found("json:loads", &shadowed), BLIND);
    assert_eq!(found("run", &nested), ["unknown-callable", "unused-input?"]);
}

#[test]
fn the_host_wins_and_its_list_is_not_loosened() {
    let inside = calling("steps:run", &[("steps.py", "def run(): ...")]);
    assert_eq!(rules(&report(&inside, "callables: {steps.run: {parameters: [text]}}")), CLEAN);
    assert_eq!(rules(&report(&inside, "callables: {steps.run: null}")), BLIND);
    assert_eq!(rules(&report(&inside, "callables: {}")), ["unexpected-argument", "unused-input"]);
    assert_eq!(rules(&report(&calling("far:run", &[]), "callables: {}")), ["unknown-callable", "unused-input?"]);
    assert_eq!(rules(&report(&reading("title", &[]), "schemas: {}")), ["unknown-schema"]);
    assert_eq!(learn(&calling("far:run", &[]), &Environment::default()), json!({"callables": {"far:run": null}}));
}

#[test]
fn until_is_looked_up_in_the_functions_file() {
    let found = |file: &str, files: Files| {
        let step = "{id: a, kind: loop, max_iterations: 2, until: rhymes, body: [{id: b, instructions: Rhyme.}]}";
        rules(&report(&package(&format!("{{name: t, functions: {file}, nodes: [{step}], outputs: [a]}}"), files), ""))
    };
    assert_eq!(found("./checks.py", &[("checks.py", "def rhymes(state): ...")]), CLEAN);
    assert_eq!(found("checks.py", &[("checks.py", "from poems import rhymes")]), CLEAN);
    assert_eq!(found("../checks.py", &[]), CLEAN);
    assert_eq!(found("checks.py", &[("checks.py", "def scans(state): ...")]), ["unknown-callable"]);
    assert_eq!(found("checks.py", &[]), ["unknown-callable"]);
}

#[test]
fn a_models_fields_are_known() {
    let source = "class Step(BaseModel):\n    name: str\nclass Base(BaseModel):\n    title: str\nclass Plan(Base):\n    'A plan.'\n    model_config = ConfigDict(extra='forbid')\n    first: Step\n    steps: list['Step']\n    next: 'Plan'\n    @property\n    def size(self): ...";
    for read in ["title", "first.name", "steps[0].name", "size", "size.anything", "next.title"] {
        assert!(can_read(read, source), "{read}");
    }
    for read in ["titel", "first.nam", "steps[0].nam"] {
        assert!(!can_read(read, source), "{read}");
    }
    assert_eq!(rules(&report(&reading("title", &[("shapes.py", "class Other: ...")]), "")), ["unknown-schema"]);
}

#[test]
fn bases_are_followed_through_the_folder() {
    let files = [
        ("shapes/__init__.py", "from .base import Titled as Base\nclass Plan(Base): ..."),
        ("shapes/base.py", "import pydantic as p\nclass Titled(p.BaseModel):\n    title: str"),
    ];
    assert!(report(&reading("title", &files), "").issues.is_empty());
    assert!(rules(&report(&reading("other", &files), ""))[0].starts_with("unknown-property"));
}

#[test]
fn a_model_that_may_have_more_allows_every_read() {
    for source in [
        "class Plan(BaseModel, extra='allow'):\n    title: str",
        "class Plan(BaseModel):\n    title: str\n    model_config = ConfigDict(extra='allow')",
        "class Plan(BaseModel):\n    title: str\n    model_config = {**shared}",
        "class Plan(BaseModel):\n    title: str\n    model_config = shared",
        "class Plan(BaseModel):\n    title: str\n    class Config:\n        extra = Extra.allow",
        "class Plan(BaseModel):\n    title: str = Field(alias='other')",
        "class Plan(BaseModel):\n    title: str\n    def __getattr__(self, name): ...",
        "class Plan(BaseModel):\n    title: str\n    if new:\n        other: str",
        "from far import Base\nclass Plan(Base, BaseModel):\n    title: str",
        "from far import BaseModel\nclass Plan(BaseModel):\n    title: str",
        "class Base(BaseModel, extra='allow'): ...\nclass Plan(Base):\n    title: str",
        "@extend\nclass Plan(BaseModel):\n    title: str",
        "class Plan(BaseModel):\n    title: str\nPlan.other = property(len)",
        "class Plan(Plan):\n    title: str",
        "Plan = create_model('Plan')",
    ] {
        assert!(can_read("other", source), "{source}");
    }
    let step = "class Step(BaseModel):\n    name: str\nclass Plan(BaseModel):\n";
    for body in [
        "    first: Step\n    @field_validator('first')\n    def swap(cls, value): ...",
        "    first: Annotated[Step, AfterValidator(swap)]",
        "    class Step(BaseModel):\n        other: str\n    first: Step",
        "    first: Step | dict",
    ] {
        assert!(can_read("first.other", &format!("{step}{body}")), "{body}");
    }
}

#[test]
fn annotations_become_json_schema() {
    let source = "class Plan(BaseModel):\n    a: Optional[int]\n    b: Literal['x']\n    c: str = None\n    d: Annotated[float, Field(gt=0)]\n    e: dict[str, int]\n    f: Far";
    let learned = learn(&reading("a", &[("shapes.py", &with_imports(source))]), &Environment::default());
    let or_null = |kind: &str| json!({"anyOf": [{"type": kind}, {"type": "null"}]});
    let fields = json!({
        "a": or_null("integer"), "b": {"type": "string", "enum": ["x"]}, "c": or_null("string"),
        "d": {"type": "number"}, "e": {"type": "object"}, "f": {},
    });
    assert_eq!(learned, json!({"schemas": {"shapes:Plan": {"type": "object", "properties": fields}}}));
}

#[test]
fn models_that_unfold_without_end_are_cut_short() {
    let level = |at: usize| {
        format!("class M{at}(BaseModel):\n{}", (0..9).map(|n| format!("    f{n}: M{}\n", at + 1)).collect::<String>())
    };
    let source = (0..40).rev().map(level).collect::<String>() + "class Plan(M0): ...";
    let learned: Value = learn(&reading("f8", &[("shapes.py", &with_imports(&source))]), &Environment::default());
    assert!(learned.to_string().len() < 1 << 20);
    assert!(can_read("f8.f8.f8", &source));
}
