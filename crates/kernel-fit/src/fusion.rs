//! Makes one kernel of a row of small launches, whose blocks wait for each other on the device. That takes less time
//! than a launch does.
//!
//! ```text
//! ticket = next++;  node = table[ticket];  wait until all blocks of the node before have ended;
//! run the node's kernel as its block ticket - node.first;  the last thread to end counts the block as ended
//! ```
//!
//! A block waits only for earlier tickets, which running blocks hold, so they need not all be resident. No counter is
//! ever cleared: the ticket tells how many launches there have been.

use formats::bundle::{Argument, Kernel, Needs, Parameter};
use kernel_emit::stored;
use kernel_ir::{Atomic, Binary, BlockId, Builder, Compare, Function, Layout, Module, Op, ParameterInfo, Query};
use kernel_ir::{Scope, Space, Terminator, Type, Value, simplify};

use crate::Error;

pub const NAME: &str = "fused_graph_nodes";
/// Each counter has a sector of the cache to itself. The first gives out tickets, and the second stays zero.
const COUNTER_BYTES: u64 = 32;

/// A node's record in the table has eight bytes for each of these, and then for each of its parameters.
#[derive(Clone, Copy)]
enum Field {
    Part,
    FirstTicket,
    /// The offset of the counter of the node before. Its own is the next.
    Awaited,
    AwaitedBlocks,
    Grid,
}

const PARAMETERS: usize = Field::Grid as usize + 3;

/// A kernel without calls or dynamic shared memory, and a shape of block for it.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub kernel: &'a Kernel<'a>,
    pub block: [u32; 3],
}

pub struct Node {
    /// Its index among the parts.
    pub part: usize,
    pub grid: [u32; 3],
    /// The bits of each parameter.
    pub values: Vec<u64>,
}

/// What the fused kernel's arguments point to.
pub struct Memory {
    pub table: Vec<u8>,
    /// They start as zeros.
    pub counter_bytes: usize,
    pub blocks: u32,
}

pub fn memory(nodes: &[Node]) -> Memory {
    let blocks = |node: &Node| node.grid.iter().product::<u32>();
    let total: u32 = nodes.iter().map(blocks).sum();
    // For each ticket, the slot at which its record starts.
    let (mut tickets, mut records, mut awaited_blocks) = (Vec::new(), Vec::new(), 0);
    for (node, counter) in nodes.iter().zip(1..) {
        let (first, start) = (tickets.len() as u64, u64::from(total) + records.len() as u64);
        tickets.resize(tickets.len() + blocks(node) as usize, start);
        records.extend([node.part as u64, first, counter * COUNTER_BYTES, awaited_blocks]);
        records.extend(node.grid.map(u64::from).iter().chain(&node.values));
        awaited_blocks = blocks(node).into();
    }
    let table = tickets.into_iter().chain(records).flat_map(u64::to_le_bytes).collect();
    Memory { table, counter_bytes: (nodes.len() + 2) * COUNTER_BYTES as usize, blocks: total }
}

/// Launch it with [`Memory::blocks`] blocks of its `max_threads`, and the addresses of the table and the counters.
pub fn kernel(parts: &[Part]) -> Result<Kernel<'static>, Error> {
    let (mut function, mut shared) = (Function::new(NAME, Type::Void), vec![Layout::new(12, 4)]);
    let [table, counters] = [(); 2].map(|()| function.add_param(BlockId::ENTRY, Type::Ptr(Space::Global)));
    let starts = Vec::from_iter(parts.iter().map(|_| function.add_block()));
    let b = &mut function.at(BlockId::ENTRY);
    let turn = Turn::draw(b, table, counters);
    let part = turn.read(b, Field::Part as usize, Type::I32);
    b.switch(part, &starts);
    for (part, &start) in parts.iter().zip(&starts) {
        let mut module = stored::load(&part.kernel.code).map_err(|error| Error::Damaged(error.to_string()))?;
        for inst in &mut module.kernel_mut().values {
            if let Op::SharedVariable(index) = &mut inst.op {
                *index += shared.len() as u32;
            }
        }
        shared.append(&mut module.shared);
        turn.run(&mut function.at(start), module.kernel_mut(), part.block);
    }
    simplify::run(&mut function);

    let parameters = vec![ParameterInfo { read_only: true, ..ParameterInfo::default() }, ParameterInfo::default()];
    let module = Module { functions: vec![function], parameters, shared, ..Module::default() };
    Ok(Kernel {
        name: NAME,
        arguments: [0, 8].map(|offset| Argument { size: 8, offset }).into(),
        parameters: [0, 8].map(|offset| Parameter::Pointer { offset }).into(),
        static_shared: crate::analysis::shared_bytes(&module),
        private_bytes: crate::analysis::private_bytes(&module) as u32,
        max_threads: parts.iter().map(|part| part.block.iter().product()).max(),
        needs: parts.iter().fold(Needs::BARRIERS | Needs::WARPS, |all, part| all | part.kernel.needs & Needs::FP64),
        is_fast_math: parts.iter().all(|part| part.kernel.is_fast_math),
        code: stored::store(&module),
        min_blocks: None,
    })
}

/// What a block has drawn.
struct Turn {
    thread: Value,
    is_first_thread: Value,
    /// Within this launch.
    ticket: Value,
    /// How many there have been, with this one.
    launches: Value,
    record: Value,
    counters: Value,
    /// In shared memory: how many of the block's threads have ended.
    ended: Value,
}

impl Turn {
    fn draw(b: &mut Builder, table: Value, counters: Value) -> Self {
        let words = b.emit(Op::SharedVariable(0), Type::Ptr(Space::Shared), &[]);
        let [ticket, launches, ended] = [0, 4, 8].map(|offset| b.offset_by(words, offset));
        let thread = b.emit(Op::Query(Query::ThreadIndex, 0), Type::I32, &[]);
        let is_first_thread = b.compare_with(Compare::Eq, thread, 0);
        b.if_then(is_first_thread, |b| {
            let drawn = count(b, counters, Type::I64, Scope::Device);
            let blocks = b.emit(Op::Query(Query::GridSize, 0), Type::I32, &[]);
            let blocks = b.resize(blocks, Type::I64);
            let [own, earlier] = [Binary::URem, Binary::UDiv].map(|op| b.binary(op, drawn, blocks));
            let (all, zero) = (b.binary_with(Binary::Add, earlier, 1), b.constant(Type::I32, 0));
            for (place, value) in [(ticket, own), (launches, all), (ended, zero)] {
                let word = b.resize(value, Type::I32);
                b.store(place, word);
            }
        });
        b.emit(Op::Barrier, Type::Void, &[]);
        let [ticket, launches] = [ticket, launches].map(|place| b.load(Type::I32, place));
        let entry = b.offset(table, ticket, 8);
        let start = b.load(Type::I32, entry);
        Self { thread, is_first_thread, ticket, launches, record: b.offset(table, start, 8), counters, ended }
    }

    fn read(&self, b: &mut Builder, slot: usize, ty: Type) -> Value {
        let place = b.offset_by(self.record, 8 * slot as i64);
        b.load_scalar(ty, place)
    }

    /// All that comes from the table is read before the wait, which then hides that time.
    fn run(&self, b: &mut Builder, kernel: &mut Function, block: [u32; 3]) {
        let types = Vec::from_iter(kernel.params().iter().map(|&param| kernel[param].ty));
        let mut args = Vec::from_iter(types.into_iter().zip(PARAMETERS..).map(|(ty, slot)| self.read(b, slot, ty)));
        let grid = [0, 1, 2].map(|axis| self.read(b, Field::Grid as usize + axis, Type::I32));
        let [first, awaited, awaited_blocks] =
            [Field::FirstTicket, Field::Awaited, Field::AwaitedBlocks].map(|it| self.read(b, it as usize, Type::I32));
        let (rank, sizes) =
            (b.binary(Binary::Sub, self.ticket, first), block.map(|it| b.constant(Type::I32, it.into())));
        args.extend([coordinates(b, self.thread, sizes), coordinates(b, rank, grid), sizes, grid].concat());
        pass_coordinates(kernel);

        let counter = b.offset(self.counters, awaited, 1);
        self.wait(b, counter, awaited_blocks);
        let threads = block.iter().product::<u32>().into();
        let takes_part = b.compare_with(Compare::ULt, self.thread, threads);
        b.if_then(takes_part, |b| {
            b.inline(kernel, &args);
            self.end(b, counter, threads);
        });
        b.terminate(Terminator::Return(None));
    }

    fn wait(&self, b: &mut Builder, counter: Value, blocks: Value) {
        let complete = b.binary(Binary::Mul, self.launches, blocks);
        b.if_then(self.is_first_thread, |b| {
            b.repeat(&[], |b, _| {
                let ended = b.emit(Op::Atomic(Atomic::Load, Scope::Device), Type::I32, &[counter]);
                (b.compare(Compare::Ne, ended, complete), Vec::new())
            });
            b.emit(Op::Fence(Scope::Device), Type::Void, &[]);
        });
        b.emit(Op::Barrier, Type::Void, &[]);
    }

    /// A barrier will not do, as other threads may still be at one of the kernel's own.
    fn end(&self, b: &mut Builder, awaited: Value, threads: u64) {
        b.emit(Op::Fence(Scope::Block), Type::Void, &[]);
        let earlier = count(b, self.ended, Type::I32, Scope::Block);
        let is_last = b.compare_with(Compare::Eq, earlier, threads - 1);
        b.if_then(is_last, |b| {
            b.emit(Op::Fence(Scope::Device), Type::Void, &[]);
            let own = b.offset_by(awaited, COUNTER_BYTES as i64);
            count(b, own, Type::I32, Scope::Device);
        });
    }
}

/// Adds one, and gives the old count.
fn count(b: &mut Builder, counter: Value, ty: Type, scope: Scope) -> Value {
    let one = b.constant(ty, 1);
    b.emit(Op::Atomic(Atomic::Add, scope), ty, &[counter, one])
}

fn coordinates(b: &mut Builder, rank: Value, sizes: [Value; 3]) -> [Value; 3] {
    let mut rest = rank;
    sizes.map(|size| {
        let own = b.binary(Binary::URem, rest, size);
        rest = b.binary(Binary::UDiv, rest, size);
        own
    })
}

/// Makes twelve more parameters of what the kernel asks about its launch.
fn pass_coordinates(kernel: &mut Function) {
    let queries = [Query::ThreadIndex, Query::BlockIndex, Query::BlockSize, Query::GridSize];
    let params = queries.map(|query| (query, [(); 3].map(|()| kernel.add_param(BlockId::ENTRY, Type::I32))));
    kernel.rewrite(|b, value| {
        let Op::Query(query, axis) = b.function[value].op else { return None };
        let (_, by_axis) = params.iter().find(|it| it.0 == query)?;
        Some(b.resize(by_axis[usize::from(axis)], b.ty(value)))
    });
}
