//! What follows from a branch's condition.

use kernel_ir::{Binary, Function, Op, Value};

/// Conditions share their parts, so that unfolding all of each could take time without end.
const MOST_STEPS: usize = 256;

/// Conditions that are no conjunctions or negations, each with the truth that it has if this one's is `holds`.
pub fn implied_by(function: &Function, condition: Value, holds: bool) -> Vec<(Value, bool)> {
    let is = |value: Value, truth: bool| function.as_constant(value) == Some(truth.into());
    let (mut pending, mut known) = (vec![(condition, holds)], Vec::new());
    for _ in 0..MOST_STEPS {
        let Some((condition, holds)) = pending.pop() else { break };
        match (function[condition].op, &function[condition].args[..], holds) {
            (Op::Binary(Binary::And), &[x, y], true) | (Op::Binary(Binary::Or), &[x, y], false) => {
                pending.extend([(y, holds), (x, holds)]);
            }
            (Op::Select, &[x, y, no], _) if is(no, !holds) => pending.extend([(y, holds), (x, true)]),
            (Op::Select, &[x, yes, y], _) if is(yes, !holds) => pending.extend([(y, holds), (x, false)]),
            (Op::Binary(Binary::Xor), &[x, y], _) if is(y, true) => pending.push((x, !holds)),
            _ if !known.contains(&(condition, holds)) => known.push((condition, holds)),
            _ => {}
        }
    }
    known
}

#[cfg(test)]
mod tests {
    use kernel_ir::{BlockId, Type};

    use super::*;

    #[test]
    fn a_condition_that_repeats_its_parts_is_unfolded_in_bounded_time() {
        let mut function = Function::new("example", Type::Void);
        let parts = [(); 2].map(|()| function.add_param(BlockId::ENTRY, Type::Bool));
        let b = &mut function.at(BlockId::ENTRY);
        let [all, _] = (0..100).fold(parts, |[x, y], _| [b.binary(Binary::And, x, y), b.binary(Binary::And, y, x)]);
        assert_eq!(implied_by(&function, all, true), parts.map(|part| (part, true)));
    }
}
