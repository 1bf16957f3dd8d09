//! Lanes repeat each other's work, which one thread need not. Only changes that keep every bit are made.

use kernel_ir::{Binary, Function, Inst, Math, Op, Value};

/// More terms than a warp has lanes are not a scan's.
const MOST_TERMS: usize = 64;

fn is_associative(op: Op) -> bool {
    use Binary::*;
    matches!(op, Op::Binary(Add | Mul | And | Or | Xor | UMin | UMax | SMin | SMax))
}

/// Makes equal what the two lanes of a butterfly's pair compute, `x + y` and `y + x`.
pub fn order_operands(inst: &mut Inst) {
    let commutes = matches!(inst.op, Op::Binary(Binary::FAdd | Binary::FMul) | Op::Math(Math::Fmin | Math::Fmax));
    if commutes || is_associative(inst.op) {
        inst.args.sort();
    }
}

/// Where an integer that is stored has the terms of the one before and one more, as in a scan, it takes one step.
pub fn extend_prefixes(code: &mut Function) {
    let mut previous: Option<(Value, Vec<Value>)> = None;
    code.rewrite(|b, store| {
        let Op::Store { .. } = b.function[store].op else { return None };
        let stored = b.function[store].args[1];
        let (op, terms) = (b.function[stored].op, terms_of(b.function, stored));
        let step = previous.take().filter(|&(earlier, _)| b.function[earlier].op == op);
        if let Some((earlier, term)) = step.and_then(|(earlier, fewer)| Some((earlier, one_more(&fewer, &terms)?))) {
            b.function[store].args[1] = b.emit(op, b.ty(stored), &[earlier, term]);
        }
        previous = Some((b.function[store].args[1], terms));
        None
    });
}

/// Sorted.
fn terms_of(code: &Function, value: Value) -> Vec<Value> {
    let (op, mut terms, mut pending) = (code[value].op, Vec::new(), vec![value]);
    while let Some(next) = pending.pop() {
        if is_associative(op) && code[next].op == op && terms.len() + pending.len() < MOST_TERMS {
            pending.extend(&code[next].args);
        } else {
            terms.push(next);
        }
    }
    terms.sort();
    terms
}

fn one_more(fewer: &[Value], terms: &[Value]) -> Option<Value> {
    let common = fewer.iter().zip(terms).take_while(|(x, y)| x == y).count();
    (fewer.len() > 1 && terms.len() == fewer.len() + 1 && fewer[common..] == terms[common + 1..]).then(|| terms[common])
}
