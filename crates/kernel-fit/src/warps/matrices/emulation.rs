//! Matrix operations through shared memory: the lanes synchronise, write their words, synchronise again, and each reads
//! the rows and columns that it needs. Shuffles would take 32 exchanges for one product.

use kernel_ir::{Binary, Builder, Cast, Compare, Element, Function, Layout, Math, Matrix, Mma, Mode, Op, Type};
use kernel_ir::{Unary, Value, Warp};
use rustc_hash::FxHashMap;

use crate::warps::exchange::Scratch;
use crate::warps::shape::Shape;
use crate::warps::sites;

const LANES: u64 = 32;
/// In words, and so in lanes.
const ROW: u64 = 4;

pub fn run(function: &mut Function, shared: &mut Vec<Layout>, shape: Shape) {
    let operations =
        function.body().filter_map(|it| if let Op::Matrix(op) = function[it].op { Some(op) } else { None });
    let mut most_words = [(Type::I32, 0), (Type::I64, 0)];
    for op in operations {
        let (word, count) = match op {
            Matrix::MultiplyAdd(mma) => (mma.word(), (mma.words()[0] + mma.words()[1]) as u32),
            Matrix::Load { .. } => (Type::I32, ROW as u32),
        };
        most_words.iter_mut().filter(|row| row.0 == word).for_each(|row| row.1 = count.max(row.1));
    }
    let board = |(word, count)| (word, Board { memory: Scratch::new(shared, word, count * shape.lanes()), shape });
    let boards: FxHashMap<Type, Board> = most_words.into_iter().filter(|row| row.1 > 0).map(board).collect();
    function.rewrite(|b, value| {
        let Op::Matrix(op) = b.function[value].op else { return None };
        let (board, args) = (&boards[&op.result_words().0], b.function[value].args.clone());
        board.synchronise(b);
        let words = match op {
            Matrix::MultiplyAdd(mma) => multiply_add(b, board, mma, &args),
            Matrix::Load { tiles, is_transposed } => load(b, board, args[0], tiles.into(), is_transposed),
        };
        Some(b.pack(&words))
    });
}

/// Some words of each thread.
struct Board {
    memory: Scratch,
    shape: Shape,
}

impl Board {
    fn synchronise(&self, b: &mut Builder) {
        let all = b.constant(Type::I64, u64::MAX >> (64 - self.shape.warp_size));
        sites::emit(b, Warp::Sync, &[all]);
    }

    fn post(&self, b: &mut Builder, words: &[Value]) {
        let rank = self.shape.rank(b);
        for (index, &word) in words.iter().enumerate() {
            let slot = b.binary_with(Binary::Add, rank, index as u64 * u64::from(self.shape.lanes()));
            self.memory.store(b, slot, word);
        }
    }

    fn read(&self, b: &mut Builder, lane: Value, word: Value) -> Value {
        let rank = self.shape.rank(b);
        let (first, column) = (
            b.binary_with(Binary::And, rank, !(LANES - 1)),
            b.binary_with(Binary::Mul, word, self.shape.lanes().into()),
        );
        let owner = b.binary(Binary::Add, first, lane);
        let slot = b.binary(Binary::Add, owner, column);
        self.memory.load(b, slot)
    }

    /// This lane's row of a tile, and its word of that, as `I64`.
    fn place(&self, b: &mut Builder) -> (Value, Value) {
        let rank = self.shape.rank(b);
        let lane = b.binary_with(Binary::And, rank, LANES - 1);
        (b.binary_with(Binary::LShr, lane, ROW.ilog2().into()), b.binary_with(Binary::And, lane, ROW - 1))
    }
}

fn load(b: &mut Builder, board: &Board, pointer: Value, tiles: u64, is_transposed: bool) -> Vec<Value> {
    let (row, word) = board.place(b);
    // The other lanes' pointers may lead anywhere.
    let has_row = b.compare_with(Compare::ULt, row, 8 * tiles / ROW);
    let post_row = |b: &mut Builder| {
        let words = [0, 4, 8, 12].map(|offset| {
            let place = b.offset_by(pointer, offset);
            b.load(Type::I32, place)
        });
        board.post(b, &words);
        Vec::new()
    };
    b.if_else(has_row, post_row, |_| Vec::new());
    board.synchronise(b);
    let of_tile = |tile: u64| {
        if !is_transposed {
            let lane = b.binary_with(Binary::Add, row, 8 * tile);
            return board.read(b, lane, word);
        }
        let (first, holder) = (b.binary_with(Binary::Shl, word, 1), b.binary_with(Binary::LShr, row, 1));
        let is_upper = b.resize(row, Type::Bool);
        let [sixteen, zero] = [16, 0].map(|it| b.constant(Type::I32, it));
        let shift = b.select(is_upper, sixteen, zero);
        let halves = [0, 1].map(|next| {
            let lane = b.binary_with(Binary::Add, first, 8 * tile + next);
            let pair = board.read(b, lane, holder);
            b.binary(Binary::LShr, pair, shift)
        });
        join_halves(b, halves)
    };
    (0..tiles).map(of_tile).collect()
}

fn multiply_add(b: &mut Builder, board: &Board, mma: Mma, args: &[Value]) -> Vec<Value> {
    let ([of_a, of_b, _], down) = (mma.words(), usize::from(mma.rows / 8));
    let (factors, addend) = args.split_at(of_a + of_b);
    board.post(b, factors);
    board.synchronise(b);

    let addend: Vec<Value> = addend.iter().flat_map(|&word| elements(b, mma.sum, word)).collect();
    let zero = b.constant(b.ty(addend[0]), 0);
    let mut initial = if mma.mode == Mode::Saturating { vec![zero; addend.len()] } else { addend.clone() };
    initial.push(b.constant(Type::I64, 0));
    let (row, word) = board.place(b);
    // Each iteration takes one word of every row of every tile.
    let mut sums = b.repeat(&initial, |b, state| {
        let (&step, sums) = state.split_last().expect("the counter is last");
        let mut sums = sums.to_vec();
        let read = |b: &mut Builder, row: Value, index: usize, element| {
            let (first, index) = (b.binary_with(Binary::Mul, row, ROW), b.constant(Type::I64, index as u64));
            let lane = b.binary(Binary::Add, first, step);
            let word = board.read(b, lane, index);
            elements(b, element, word)
        };
        let first_column = b.binary_with(Binary::Shl, word, 1);
        let columns = [first_column, b.binary_with(Binary::Add, first_column, 1)];
        for across in 0..of_b {
            let columns = columns.map(|column| read(b, column, of_a + across, mma.factors[1]));
            for (tile, sums) in sums.chunks_mut(2).enumerate() {
                let row = read(b, row, across * down + tile, mma.factors[0]);
                for (sum, column) in sums.iter_mut().zip(&columns) {
                    *sum = row.iter().zip(column).fold(*sum, |sum, (&x, &y)| add_product(b, mma, x, y, sum));
                }
            }
        }
        let next = b.binary_with(Binary::Add, step, 1);
        sums.push(next);
        (b.compare_with(Compare::ULt, next, ROW), sums)
    });
    sums.pop();
    match mma.sum {
        Element::F16 => sums.chunks(2).map(|pair| round_to_halves(b, [pair[0], pair[1]])).collect(),
        _ if mma.mode == Mode::Saturating => {
            sums.into_iter().zip(addend).map(|(x, y)| saturating_add(b, x, y)).collect()
        }
        _ => sums.into_iter().map(|sum| b.cast(Cast::Bitcast, sum, mma.word())).collect(),
    }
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
