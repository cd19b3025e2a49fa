//! Whether two writes of one name agree on its type.

use super::{Kinds, Shape, Type, Wanted};

/// Pairs of shapes compared. Schemas can refer to themselves, so the comparison need not end by itself.
const BUDGET: usize = 200;
/// Objects with more fields than this are not compared.
const FIELDS: usize = 200;

impl Type {
    /// `None` past the budget.
    pub fn is_compatible_with(&self, other: &Type) -> Option<bool> {
        let mut budget = BUDGET;
        let agree = types(self, other, &mut budget);
        (!agree || budget > 0).then_some(agree)
    }
}

fn types(left: &Type, right: &Type, budget: &mut usize) -> bool {
    if left == right || *budget == 0 {
        return true;
    }
    let right = right.shapes(Wanted::First(FIELDS + 1));
    left.shapes(Wanted::First(FIELDS + 1)).iter().any(|left| right.iter().any(|right| shapes(left, right, budget)))
}

fn shapes(left: &Shape, right: &Shape, budget: &mut usize) -> bool {
    *budget = budget.saturating_sub(1);
    match (left.kinds, right.kinds) {
        _ if *budget == 0 => true,
        (Kinds::OBJECT, Kinds::OBJECT) if left.fields.len().min(right.fields.len()) > FIELDS => {
            *budget = 0;
            true
        }
        (Kinds::ARRAY, Kinds::ARRAY) => types(&left.items, &right.items, budget),
        (Kinds::OBJECT, Kinds::OBJECT) if left.is_closed() && right.is_closed() => {
            right.fields.iter().all(|(name, _)| left.field(name).is_some())
                && left
                    .fields
                    .iter()
                    .all(|(name, field)| right.field(name).is_some_and(|other| types(field, other, budget)))
        }
        (left, right) => left.intersects(right),
    }
}
