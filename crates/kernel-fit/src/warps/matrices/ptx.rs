//! `mma.sync` and `ldmatrix`.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Mutex;

use kernel_ir::{Builder, Cast, Element, Function, Matrix, Mma, Mode, Op, Tuple, Type, Value};

const OLDEST_WITH_LOADS: u32 = 75;

pub fn run(function: &mut Function, capability: u32, loads: bool) {
    function.rewrite(|b, value| {
        let inst = b.function[value].clone();
        let words = match inst.op {
            Op::Matrix(Matrix::MultiplyAdd(mma)) => {
                let (a, rest) = inst.args.split_at(mma.words()[0]);
                let (of_b, c) = rest.split_at(mma.words()[1]);
                multiply_in_parts(b, mma, unit_for(mma, capability)?, a, of_b, c)
            }
            Op::Matrix(Matrix::Load { tiles, is_transposed }) if loads && capability >= OLDEST_WITH_LOADS => {
                let (order, count) = (if is_transposed { ".trans" } else { "" }, usize::from(tiles));
                let text =
                    format!("ldmatrix.sync.aligned.m8n8.x{tiles}{order}.shared.b16 {}, [%{tiles}];", list(0..count));
                instruction(b, text, Type::I32, count, &inst.args)
            }
            _ => return None,
        };
        Some(b.pack(&words))
    });
}

/// The largest part of the operation that is an instruction. Turing's are smaller than Ampere's.
fn unit_for(mma: Mma, capability: u32) -> Option<Mma> {
    // A sum that saturates must do so only once.
    let depths = [Some(mma.depth), (mma.mode != Mode::Saturating).then_some(mma.depth / 2)].into_iter().flatten();
    let mut parts = depths.flat_map(|depth| [mma.rows, 8].map(|rows| Mma { rows, depth, ..mma }));
    parts.find(|part| part.first_capability().is_some_and(|first| first <= capability))
}

fn multiply_in_parts(b: &mut Builder, mma: Mma, unit: Mma, of_a: &[Value], of_b: &[Value], c: &[Value]) -> Vec<Value> {
    let (down, unit_down, [_, across, sums]) = (usize::from(mma.rows / 8), usize::from(unit.rows / 8), unit.words());
    let of_rows = |(part, sums): (usize, &[Value])| {
        of_b.chunks(across).zip(of_a.chunks(across * down)).fold(sums.to_vec(), |sums, (of_b, of_a)| {
            let of_a = of_a.chunks(down).flat_map(|column| &column[part * unit_down..][..unit_down]);
            multiply_add(b, unit, &Vec::from_iter(of_a.chain(of_b).chain(&sums).copied()))
        })
    };
    c.chunks(sums).enumerate().flat_map(of_rows).collect()
}

fn multiply_add(b: &mut Builder, mma: Mma, args: &[Value]) -> Vec<Value> {
    let Mma { rows, depth, factors: [x, y], sum, mode } = mma;
    let (before, after) = match mode {
        Mode::Saturating => (".satfinite", ""),
        Mode::Xor => ("", ".xor.popc"),
        Mode::Plain => ("", if x == Element::B1 { ".and.popc" } else { "" }),
    };
    let [of_a, of_b, of_c] = mma.words();
    let mut next = 0;
    let lists = [of_c, of_a, of_b, of_c].map(|count| {
        next += count;
        list(next - count..next)
    });
    let text =
        format!("mma.sync.aligned.m{rows}n8k{depth}.row.col{before}.{sum}.{x}.{y}.{sum}{after} {};", lists.join(", "));

    // As floats, the sums that a loop carries need no moves.
    let register = |element| match element {
        Element::F32 => Type::F32,
        Element::F64 => Type::F64,
        _ => Type::I32,
    };
    let typed = |(index, &word)| b.cast(Cast::Bitcast, word, register(if index < of_a + of_b { x } else { sum }));
    let args = Vec::from_iter(args.iter().enumerate().map(typed));
    let results = instruction(b, text, register(sum), of_c, &args);
    results.into_iter().map(|result| b.cast(Cast::Bitcast, result, mma.word())).collect()
}

fn list(operands: Range<usize>) -> String {
    format!("{{{}}}", Vec::from_iter(operands.map(|index| format!("%{index}"))).join(", "))
}

fn instruction(b: &mut Builder, text: String, ty: Type, count: usize, args: &[Value]) -> Vec<Value> {
    let op = Op::Ptx { text: intern(text), pure: false };
    let Some(tuple) = Tuple::new(&vec![ty; count]) else { return vec![b.emit(op, ty, args)] };
    let all = b.emit(op, Type::Tuple(tuple), args);
    (0..count as u8).map(|index| b.emit(Op::Result(index), ty, &[all])).collect()
}

/// There are few texts, so each is kept for good.
fn intern(text: String) -> &'static str {
    static TEXTS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut texts = TEXTS.lock().expect("nothing here panics");
    let kept = texts.get(text.as_str()).copied().unwrap_or_else(|| text.leak());
    texts.insert(kept);
    kept
}
