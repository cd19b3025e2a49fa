//! Which suppressions cover a finding, without trying each.

use rustc_hash::FxHashMap;

use crate::base::limits;
use crate::edit::StepRef;
use crate::rules::Raised;
use crate::settings::Suppression;
use crate::workflow::Workflow;

#[derive(Default)]
pub(super) struct Suppressions {
    /// By what they cover. Those that cover the same have one place.
    places: FxHashMap<String, usize>,
    reasons: Vec<Option<String>>,
    used: Vec<bool>,
}

impl Suppressions {
    pub fn of(given: &[Suppression]) -> Self {
        let mut all = Self::default();
        for suppression in given {
            all.add(suppression);
        }
        all
    }

    /// Gives its place. Of several that cover a finding, the first that was added gives the reason.
    pub fn add(&mut self, Suppression { rule, step, subject, reason }: &Suppression) -> usize {
        let step = match step {
            None => String::new(),
            Some(StepRef::Id(id)) => by_id(id),
            Some(StepRef::Path(path)) => by_path(&mut path.iter().rev().map(String::as_str)),
        };
        let key = key(rule, &step, subject.as_deref());
        self.places.get(&key).copied().unwrap_or_else(|| {
            self.places.insert(key, self.used.len());
            self.reasons.push(reason.clone());
            self.used.push(false);
            self.used.len() - 1
        })
    }

    /// If the finding is covered, the reason that is given for it.
    pub fn apply(&mut self, workflow: &Workflow, raised: &Raised) -> Option<Option<String>> {
        if self.used.is_empty() {
            return None;
        }
        let mut steps = vec![String::new()];
        if let Some((step, id)) = raised.step.and_then(|step| Some((step, workflow.id_of(step)?))) {
            steps.extend([by_id(id), by_path(&mut workflow.outward(step).filter_map(|step| workflow.id_of(step)))]);
        }
        let mut first = usize::MAX;
        for step in &steps {
            for subject in [None, raised.finding.subject.as_deref()] {
                if let Some(&place) = self.places.get(&key(raised.id(), step, subject)) {
                    (self.used[place], first) = (true, first.min(place));
                }
            }
        }
        self.reasons.get(first).cloned()
    }

    pub fn is_used(&self, place: usize) -> bool {
        self.used[place]
    }
}

fn key(rule: &str, step: &str, subject: Option<&str>) -> String {
    format!("{}{step}|{}", part(rule), subject.map(part).unwrap_or_default())
}

fn by_id(id: &str) -> String {
    format!("#{}", part(id))
}

fn by_path(outward: &mut dyn Iterator<Item = &str>) -> String {
    outward.fold("/".to_owned(), |path, id| path + &part(id))
}

/// With its length, so that no two lists of parts give one key.
fn part(text: &str) -> String {
    format!("{}:{}", text.len(), &text[..text.floor_char_boundary(limits::NAME_BYTES)])
}
