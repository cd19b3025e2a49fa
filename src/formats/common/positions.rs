//! Where a node stands on its canvas: `{x, y}`, or a list of the two.

use crate::base::value::number;
use crate::document::{Node, Patch};
use crate::formats::editor::Edited;
use crate::workflow::{ScopeId, StepId, Workflow};

const AXES: [&str; 2] = ["x", "y"];

fn coordinates<'d>(node: Node<'d>, key: &str) -> Option<[(Node<'d>, f64); 2]> {
    let [x, y] = [0, 1].map(|axis| {
        let written = node.get(key)?.get(AXES[axis]).or(node.get(key)?.item(axis))?;
        Some((written, written.spelling().parse().ok().filter(|value: &f64| value.is_finite())?))
    });
    Some([x?, y?])
}

/// A parent that only groups is no container, but its children's positions start from it.
fn origin(workflow: &Workflow, step: StepId) -> [f64; 2] {
    let parent = |&inner: &StepId| workflow.find(ScopeId::TOP, workflow.step(inner).home.parent()?.name);
    let around = std::iter::successors(Some(step), parent).skip(1).take(crate::base::limits::PARENTS);
    let groups = around.take_while(|&group| Some(group) != workflow.container(step));
    let corners = groups.filter_map(|group| coordinates(workflow.node(workflow.step(group).node), "position"));
    corners.fold([0.0; 2], |[x, y], [across, down]| [x + across.1, y + down.1])
}

/// Within its container.
pub fn position_of(workflow: &Workflow, step: StepId) -> Option<[f64; 2]> {
    let ([x, y], origin) = (coordinates(workflow.node(workflow.step(step).node), "position")?, origin(workflow, step));
    Some([x.1 + origin[0], y.1 + origin[1]])
}

pub fn place(patch: &mut Patch, workflow: &Workflow, step: StepId, wanted: [f64; 2]) -> Edited {
    let (node, origin) = (workflow.node(workflow.step(step).node), origin(workflow, step));
    let new = [0, 1].map(|axis| wanted[axis] - origin[axis]);
    let Some(old) = coordinates(node, "position") else {
        return Ok(patch.set_at(node, &["position"], Some(&AXES.into_iter().zip(new.map(number)).collect()))?);
    };
    for axis in (0..2).filter(|&axis| old[axis].1 != new[axis]) {
        patch.set(old[axis].0, number(new[axis]));
        if let Some(absolute) = coordinates(node, "positionAbsolute") {
            patch.set(absolute[axis].0, number((absolute[axis].1 - old[axis].1).round() + new[axis]));
        }
    }
    Ok(())
}
