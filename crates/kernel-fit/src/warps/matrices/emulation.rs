//! Matrix operations through shared memory: the lanes synchronise, write their words, synchronise again, and each reads
//! the rows and columns that it needs. Shuffles would take 32 exchanges for one product.

use kernel_ir::{
    Binary, Builder, Cast, Compare, Element, Flags, Function, Inst, Layout, Math, Matrix, Mma, Mode, Op, Type,
};
use kernel_ir::{Unary, Value, Warp};
use rustc_hash::FxHashMap;

use super::batches::{self, WORDS_OF_LOAD};
use crate::instrument::probes::tainted_as;
use crate::warps::exchange::Scratch;
use crate::warps::shape::Shape;
use crate::warps::sites;

const LANES: u64 = 32;
/// In words, and so in lanes.
const ROW: u64 = 4;

/// Takes more than `room` bytes only if one operation needs them.
pub fn run(function: &mut Function, shared: &mut Vec<Layout>, shape: Shape, room: u32) {
    let batches = batches::form(function, (room / shape.lanes()) as usize);
    // Warps may be at different operations, so the two sizes of word cannot share memory.
    let mut boards = FxHashMap::default();
    for word in [Type::I32, Type::I64] {
        let of_word = batches.iter().filter(|batch| operation(&function[batch[0]]).result_words().0 == word);
        if let Some(bytes) = of_word.map(|batch| batches::posted_bytes(function, batch)).max() {
            let memory = Scratch::new(shared, word, bytes as u32 / word.bytes() * shape.lanes());
            boards.insert(word, Board { memory, shape, word });
        }
    }
    // Rewriting changes the operands of each member in turn, after which equal ones would look different.
    let copy = |batch: &[Value]| Vec::from_iter(batch.iter().map(|&member| function[member].clone()));
    let batches = FxHashMap::from_iter(batches.iter().map(|batch| (batch[0], (batch, copy(batch)))));
    let mut results = FxHashMap::default();
    function.rewrite(|b, value| {
        if let Some((members, batch)) = batches.get(&value) {
            let board = &boards[&operation(&batch[0]).result_words().0];
            board.synchronise(b);
            let words = match operation(&batch[0]) {
                Matrix::MultiplyAdd(mma) => multiply_add(b, board, mma, batch),
                Matrix::Load { .. } => load(b, board, batch),
            };
            results.extend(members.iter().zip(words).map(|(&member, words)| (member, b.pack(&words))));
        }
        results.remove(&value)
    });
}

fn operation(inst: &Inst) -> Matrix {
    let Op::Matrix(op) = inst.op else { unreachable!("a batch holds only matrix operations") };
    op
}

/// Some words of each thread.
struct Board {
    memory: Scratch,
    shape: Shape,
    word: Type,
}

impl Board {
    fn synchronise(&self, b: &mut Builder) {
        let all = b.constant(Type::I64, u64::MAX >> (64 - self.shape.warp_size));
        sites::emit(b, Warp::Sync, &[all]);
    }

    /// `owner` is a rank, or further by a multiple of all lanes for a later word.
    fn slot(&self, b: &mut Builder, owner: Value, word: usize) -> Value {
        let first = self.memory.address(b, owner);
        b.offset_by(first, word as i64 * i64::from(self.shape.lanes() * self.word.bytes()))
    }

    fn post(&self, b: &mut Builder, first: usize, words: &[Value]) {
        let rank = self.shape.rank(b);
        for (index, &word) in words.iter().enumerate() {
            let slot = self.slot(b, rank, first + index);
            b.store(slot, word);
        }
    }

    fn read(&self, b: &mut Builder, owner: Value, word: usize) -> Value {
        let slot = self.slot(b, owner, word);
        b.load(self.word, slot)
    }

    /// The rank of the first of the 32 lanes, this lane's row of a tile, and its word of that.
    fn place(&self, b: &mut Builder) -> [Value; 3] {
        let rank = self.shape.rank(b);
        let (first, lane) =
            (b.binary_with(Binary::And, rank, !(LANES - 1)), b.binary_with(Binary::And, rank, LANES - 1));
        [first, b.binary_with(Binary::LShr, lane, ROW.ilog2().into()), b.binary_with(Binary::And, lane, ROW - 1)]
    }
}

/// `start + index * scale`
fn step_from(b: &mut Builder, start: Value, index: Value, scale: u64) -> Value {
    let distance = b.binary_with(Binary::Mul, index, scale);
    b.binary(Binary::Add, start, distance)
}

/// Each lane posts the row that it points to.
fn load(b: &mut Builder, board: &Board, batch: &[Inst]) -> Vec<Vec<Value>> {
    let describe = |inst: &Inst| {
        let is_transposed = matches!(operation(inst), Matrix::Load { is_transposed: true, .. });
        (inst.args[0], operation(inst).result_words().1 as u64, is_transposed)
    };
    let (loads, [first, row, word]) = (Vec::from_iter(batch.iter().map(describe)), board.place(b));
    // A check takes a store to the board for a use, but pipelined kernels load a stage that they never multiply. So the
    // taint of a row stays with the lane that names it, and goes to that lane's results.
    let (clean, mut own_rows) = (b.constant(Type::I32, 0), Vec::new());
    for (index, (&(pointer, tiles, _), &Inst { flags, location, .. })) in loads.iter().zip(batch).enumerate() {
        let is_checked = flags.contains(Flags::CHECKED);
        let post_row = |b: &mut Builder| {
            let words = [0, 4, 8, 12].map(|offset| {
                let place = b.offset_by(pointer, offset);
                // A check is to see one access to the whole row, at the operation's line.
                let align = if offset == 0 && is_checked { 16 } else { 4 };
                b.push(Inst { flags, location, ..Inst::new(Op::Load { align }, Type::I32, &[place]) })
            });
            let posted = words.map(|word| if is_checked { tainted_as(b, word, clean) } else { word });
            board.post(b, index * WORDS_OF_LOAD, &posted);
            Vec::from_iter(is_checked.then(|| words.into_iter().fold(clean, |all, it| b.binary(Binary::Or, all, it))))
        };
        // The other lanes' pointers may lead anywhere.
        let rows = 8 * tiles;
        let has_row =
            if rows == LANES { b.constant(Type::Bool, 1) } else { b.compare_with(Compare::ULt, row, rows / ROW) };
        own_rows.push(b.if_else(has_row, post_row, |_| Vec::from_iter(is_checked.then_some(clean))).pop());
    }
    board.synchronise(b);
    let lanes = u64::from(board.shape.lanes());
    let of_tile = |b: &mut Builder, index: usize, tile: u64, is_transposed: bool| {
        let first = b.binary_with(Binary::Add, first, 8 * tile);
        if !is_transposed {
            let owner = b.binary(Binary::Add, first, row);
            let owner = step_from(b, owner, word, lanes);
            return board.read(b, owner, index * WORDS_OF_LOAD);
        }
        let (owner, holder) = (step_from(b, first, word, 2), b.binary_with(Binary::LShr, row, 1));
        let (owner, is_upper) = (step_from(b, owner, holder, lanes), b.resize(row, Type::Bool));
        let [sixteen, zero] = [16, 0].map(|it| b.constant(Type::I32, it));
        let shift = b.select(is_upper, sixteen, zero);
        let halves = [0, 1].map(|next| {
            let owner = b.binary_with(Binary::Add, owner, next);
            let pair = board.read(b, owner, index * WORDS_OF_LOAD);
            b.binary(Binary::LShr, pair, shift)
        });
        join_halves(b, halves)
    };
    let of_load = |(index, &(_, tiles, is_transposed)): (usize, _)| {
        let result = |tile| {
            let word = of_tile(b, index, tile, is_transposed);
            own_rows[index].map_or(word, |row| tainted_as(b, word, row))
        };
        (0..tiles).map(result).collect()
    };
    loads.iter().enumerate().map(of_load).collect()
}

fn multiply_add(b: &mut Builder, board: &Board, mma: Mma, batch: &[Inst]) -> Vec<Vec<Value>> {
    let (mut posted, mut factors, mut addends) = (Vec::new(), Vec::new(), Vec::new());
    for product in batch {
        let own = batches::factors(product);
        let place = |word: &Value| {
            posted.iter().position(|it| it == word).unwrap_or_else(|| {
                posted.push(*word);
                posted.len() - 1
            })
        };
        factors.push(Vec::from_iter(own.iter().map(place)));
        addends.extend(product.args[own.len()..].iter().flat_map(|&word| elements(b, mma.sum, word)));
    }
    board.post(b, 0, &posted);
    board.synchronise(b);

    let zero = b.constant(b.ty(addends[0]), 0);
    let mut initial = if mma.mode == Mode::Saturating { vec![zero; addends.len()] } else { addends.clone() };
    initial.push(b.constant(Type::I64, 0));
    let mut sums = b.repeat(&initial, |b, state| {
        let (&step, sums) = state.split_last().expect("the counter is last");
        let (mut sums, next) = (add_step(b, board, mma, &factors, step, sums), b.binary_with(Binary::Add, step, 1));
        sums.push(next);
        (b.compare_with(Compare::ULt, next, ROW), sums)
    });
    sums.pop();
    let words: Vec<Value> = match mma.sum {
        Element::F16 => sums.chunks(2).map(|pair| round_to_halves(b, [pair[0], pair[1]])).collect(),
        _ if mma.mode == Mode::Saturating => {
            sums.into_iter().zip(addends).map(|(x, y)| saturating_add(b, x, y)).collect()
        }
        _ => sums.into_iter().map(|sum| b.cast(Cast::Bitcast, sum, mma.word())).collect(),
    };
    words.chunks(mma.words()[2]).map(<[Value]>::to_vec).collect()
}

/// Adds the products of word `step` of every row of every tile. `factors` has the places of each operation's words.
fn add_step(
    b: &mut Builder,
    board: &Board,
    mma: Mma,
    factors: &[Vec<usize>],
    step: Value,
    sums: &[Value],
) -> Vec<Value> {
    let ([of_a, of_b, _], down, [first, row, word]) = (mma.words(), usize::from(mma.rows / 8), board.place(b));
    let start = b.binary(Binary::Add, first, step);
    let (own_row, first_column) = (step_from(b, start, row, ROW), step_from(b, start, word, 2 * ROW));
    let columns = [first_column, b.binary_with(Binary::Add, first_column, ROW)];
    let mut known = FxHashMap::default();
    let mut read = |b: &mut Builder, owner: Value, place: usize, element: Element| {
        let load = || {
            let word = board.read(b, owner, place);
            elements(b, element, word)
        };
        known.entry((owner, place)).or_insert_with(load).clone()
    };
    let mut sums = sums.to_vec();
    for (places, sums) in factors.iter().zip(sums.chunks_mut(2 * down)) {
        for across in 0..of_b {
            for (index, sum) in sums.iter_mut().enumerate() {
                let row = read(b, own_row, places[across * down + index / 2], mma.factors[0]);
                let column = read(b, columns[index % 2], places[of_a + across], mma.factors[1]);
                *sum = row.into_iter().zip(column).fold(*sum, |sum, (x, y)| add_product(b, mma, x, y, sum));
            }
        }
    }
    sums
}

/// As `I32`, `F32` or `F64`. Single bits stay together.
fn elements(b: &mut Builder, element: Element, word: Value) -> Vec<Value> {
    let bits = u64::from(element.bits());
    let at = |start: u64| match element {
        Element::B1 | Element::S32 => word,
        Element::S4 | Element::U4 | Element::S8 | Element::U8 => {
            let highest = b.binary_with(Binary::Shl, word, 32 - bits - start);
            let is_signed = matches!(element, Element::S4 | Element::S8);
            b.binary_with(if is_signed { Binary::AShr } else { Binary::LShr }, highest, 32 - bits)
        }
        Element::F16 => {
            let lowest = b.binary_with(Binary::LShr, word, start);
            let bits = b.resize(lowest, Type::I16);
            let half = b.cast(Cast::Bitcast, bits, Type::F16);
            b.cast(Cast::FloatResize, half, Type::F32)
        }
        Element::Bf16 | Element::Tf32 => {
            let highest = b.binary_with(Binary::Shl, word, 32 - bits - start);
            let kept = b.binary_with(Binary::And, highest, if bits == 16 { 0xffff_0000 } else { 0xffff_e000 });
            b.cast(Cast::Bitcast, kept, Type::F32)
        }
        Element::F32 => b.cast(Cast::Bitcast, word, Type::F32),
        Element::F64 => b.cast(Cast::Bitcast, word, Type::F64),
    };
    (0..32).step_by(if element == Element::B1 { 32 } else { bits as usize }).map(at).collect()
}

fn add_product(b: &mut Builder, mma: Mma, x: Value, y: Value, sum: Value) -> Value {
    let product = match (mma.factors[0], b.ty(sum)) {
        (_, Type::F32) => return b.math(Math::Mad, &[x, y, sum]),
        (_, Type::F64) => return b.math(Math::Fma, &[x, y, sum]),
        (Element::B1, _) => {
            let combined = b.binary(if mma.mode == Mode::Xor { Binary::Xor } else { Binary::And }, x, y);
            b.emit(Op::Unary(Unary::Popcount), Type::I32, &[combined])
        }
        _ => b.binary(Binary::Mul, x, y),
    };
    b.binary(Binary::Add, sum, product)
}

fn saturating_add(b: &mut Builder, x: Value, y: Value) -> Value {
    let [x, y] = [x, y].map(|it| b.resize_signed(it, Type::I64));
    let sum = b.binary(Binary::Add, x, y);
    let capped = b.binary_with(Binary::SMin, sum, i32::MAX as u64);
    let clamped = b.binary_with(Binary::SMax, capped, i32::MIN as u64);
    b.resize(clamped, Type::I32)
}

fn round_to_halves(b: &mut Builder, floats: [Value; 2]) -> Value {
    let halves = floats.map(|float| {
        let half = b.cast(Cast::FloatResize, float, Type::F16);
        let bits = b.cast(Cast::Bitcast, half, Type::I16);
        b.resize(bits, Type::I32)
    });
    join_halves(b, halves)
}

/// The lower 16 bits of two words.
fn join_halves(b: &mut Builder, [low, high]: [Value; 2]) -> Value {
    let (low, high) = (b.binary_with(Binary::And, low, 0xffff), b.binary_with(Binary::Shl, high, 16));
    b.binary(Binary::Or, low, high)
}
