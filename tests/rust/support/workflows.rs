//! Block workflows made from a list of random choices, with slips made on purpose.
//!
//! A type is stood for by a sample value. Every object is closed and every field required, and nothing is nullable.

use serde_json::{Map, Value, json};

/// Random numbers that proptest can shrink. Once they run out, every choice is the first.
pub struct Choices<'a>(pub std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % bound)
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// A value that satisfies a schema of `schema_of`.
    pub fn instance(&mut self, schema: &Value, least_items: usize) -> Value {
        match schema["type"].as_str() {
            Some("object") => {
                let fields = schema["properties"].as_object().into_iter().flatten();
                fields.map(|(name, field)| (name.clone(), self.instance(field, least_items))).collect()
            }
            Some("array") => {
                (0..least_items + self.below(2)).map(|_| self.instance(&schema["items"], least_items)).collect()
            }
            Some("integer") => self.below(2).into(),
            _ => self.pick(&["", "text"]).into(),
        }
    }

    fn sample(&mut self, depth: usize) -> Value {
        match self.below(if depth == 0 { 2 } else { 5 }) {
            0 => json!(1),
            1 => json!("text"),
            2 => json!([self.sample(depth - 1)]),
            _ => self.object(depth - 1),
        }
    }

    fn object(&mut self, depth: usize) -> Value {
        let names = self.pick(&[&["p"][..], &["p", "q"], &["q", "r"]]);
        names.iter().map(|&name| (name, self.sample(depth))).collect()
    }
}

fn schema_of(sample: &Value) -> Value {
    match sample {
        Value::Object(fields) => {
            let properties: Map<_, _> = fields.iter().map(|(name, field)| (name.clone(), schema_of(field))).collect();
            let required: Vec<_> = fields.keys().collect();
            json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
        }
        Value::Array(items) => json!({ "type": "array", "items": schema_of(&items[0]) }),
        Value::Number(_) => json!({ "type": "integer" }),
        _ => json!({ "type": "string" }),
    }
}

#[derive(Debug)]
pub struct Generated {
    pub workflow: Value,
    pub environment: Value,
    /// Without one, the workflow is sound by construction. With one, it may still be.
    pub has_slip: bool,
}

/// The workflow takes one input, the integer `n`, and a config of its environment's schema.
pub fn generate(choices: &[u8]) -> Generated {
    let config = json!({ "p": "text", "rows": [{ "q": 1 }] });
    let given = [("inputs.n", json!(1)), ("config", config.clone()), ("rows", config["rows"].clone())];
    let visible: Vec<_> = given.into_iter().map(|(name, sample)| (name.to_owned(), sample)).collect();
    let choices = Choices(choices.iter());
    let mut maker = Maker { choices, seen: visible.clone(), visible, tools: Vec::new(), blocks: 0, has_slip: false };
    let mut nodes = vec![task("first", "${inputs.n}".into(), "n")];
    for _ in 0..2 + maker.choices.below(5) {
        nodes.push(maker.block(3).0);
    }
    Generated {
        workflow: json!({ "inputs": { "n": { "type": "integer" } }, "nodes": nodes }),
        environment: json!({ "tools": maker.tools, "models": ["m"], "config": schema_of(&config) }),
        has_slip: maker.has_slip,
    }
}

type Name = (String, Value);

struct Maker<'a> {
    choices: Choices<'a>,
    /// The names that are certainly set at this point.
    visible: Vec<Name>,
    /// Every name so far, whatever its scope.
    seen: Vec<Name>,
    tools: Vec<Value>,
    blocks: usize,
    has_slip: bool,
}

impl Maker<'_> {
    fn slips(&mut self, odds: usize) -> bool {
        let slips = self.choices.one_in(odds);
        self.has_slip |= slips;
        slips
    }

    fn declare(&mut self, name: &str, sample: &Value) {
        self.visible.retain(|(other, _)| other != name);
        self.visible.push((name.to_owned(), sample.clone()));
        self.seen.push((name.to_owned(), sample.clone()));
    }

    fn recent(&mut self, mut names: Vec<Name>) -> Name {
        names.reverse();
        names.truncate(6);
        self.choices.pick(&names)
    }

    fn reference(&mut self) -> Name {
        let names = if self.slips(10) { &self.seen } else { &self.visible }.clone();
        let (mut path, mut sample) = self.recent(names);
        if self.slips(60) {
            path = self.choices.pick(&["nothing", "inputs.m", "item", &format!("v{}", self.blocks + 1)]).to_owned();
        }
        while self.choices.below(4) > 0 {
            let (step, inner) = match &sample {
                Value::Array(items) => (self.choices.pick(&["[0]", "[-1]"]).to_owned(), &items[0]),
                Value::Object(fields) => {
                    let (name, field) = self.choices.pick(&fields.iter().collect::<Vec<_>>());
                    (self.choices.pick(&[format!(".{name}"), format!("['{name}']")]), field)
                }
                _ => break,
            };
            (path, sample) = (path + &step, inner.clone());
        }
        if self.slips(30) {
            path += self.choices.pick(&[".p", ".q", ".length", "[0]"]);
        }
        (format!("${{{path}}}"), sample)
    }

    fn template(&mut self) -> (Value, Value) {
        let (reference, sample) = self.reference();
        match self.choices.below(5) {
            0 => (json!(reference), sample),
            1 => (json!(format!("<{reference}>")), json!("text")),
            2 => (json!([reference]), json!([sample])),
            3 => (json!({ "p": reference, "q": 1 }), json!({ "p": sample, "q": 1 })),
            _ => (json!({ "r": [reference] }), json!({ "r": [sample] })),
        }
    }

    /// A block, and a sample of what its `out` holds afterwards.
    fn block(&mut self, depth: usize) -> (Value, Value) {
        self.blocks += 1;
        let (id, mut out) = (format!("b{}", self.blocks), format!("v{}", self.blocks));
        if self.slips(16) {
            out = self.recent(self.seen.clone()).0.replace("inputs.", "");
        }
        let (mut block, sample) = match self.choices.below(if depth == 0 { 4 } else { 6 }) {
            0 | 1 => {
                let (value, sample) = self.template();
                (task(&id, value, &out), sample)
            }
            2 => {
                let sample = self.choices.sample(3);
                self.tools.push(json!({ "name": id, "outputSchema": schema_of(&sample) }));
                (json!({ "type": "tool", "tool": id, "in": { "a": self.template().0 } }), sample)
            }
            3 => self.llm(),
            4 => self.branches(&id, &out, depth - 1),
            _ => self.each(&id, depth - 1),
        };
        self.declare(&out, &sample);
        (block["id"], block["out"]) = (id.into(), out.into());
        (block, sample)
    }

    fn llm(&mut self) -> (Value, Value) {
        let mut block = json!({ "type": "llm", "model": "m", "prompt": format!("Rate {}.", self.reference().0) });
        if self.choices.one_in(3) {
            return (block, json!("text"));
        }
        let sample = self.choices.object(2);
        block["output"] = json!({ "schema": { "schema": schema_of(&sample) } });
        (block, sample)
    }

    /// Each branch ends by writing the `if`'s `out`.
    fn branches(&mut self, id: &str, out: &str, depth: usize) -> (Value, Value) {
        let condition = format!("{}{}", self.choices.pick(&["", "not "]), self.reference().0);
        let (mut block, outer) = (json!({ "type": "if", "condition": condition }), self.visible.clone());
        let sample = self.choices.sample(2);
        for branch in ["then", "else"] {
            let mut blocks: Vec<_> = (0..self.choices.below(3)).map(|_| self.block(depth).0).collect();
            let value = if self.slips(16) { self.choices.sample(2) } else { sample.clone() };
            if !self.slips(12) {
                blocks.push(task(&format!("{id}-{branch}"), value, out));
            }
            (block[branch], self.visible) = (blocks.into(), outer.clone());
        }
        (block, sample)
    }

    fn each(&mut self, id: &str, depth: usize) -> (Value, Value) {
        let (items, list) = match self.reference() {
            (items, list) if list.is_array() || self.slips(12) => (items, list),
            _ => ("${config.rows}".to_owned(), json!([{ "q": 1 }])),
        };
        let (item_var, outer) = (self.choices.pick(&["item", id]), self.visible.clone());
        self.declare("index", &json!(1));
        self.declare(item_var, list.get(0).unwrap_or(&list));
        let (body, samples): (Vec<_>, Vec<_>) = (0..1 + self.choices.below(2)).map(|_| self.block(depth)).unzip();
        self.visible = outer;
        (json!({ "type": "for_each", "items": items, "item_var": item_var, "body": body }), json!([samples.last()]))
    }
}

fn task(id: &str, value: Value, out: &str) -> Value {
    json!({ "id": id, "type": "task", "kind": "set", "value": value, "out": out })
}
