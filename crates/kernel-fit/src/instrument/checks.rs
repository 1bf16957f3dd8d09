//! Turns the marks of [`probes`](super::probes) into code. Each function gets the [`Runtime`], the block's slot, the
//! thread's stamp and the bounds of its pointers as parameters.

use formats::check_log::Checks;
use kernel_ir::canonicalise::join_returns;
use kernel_ir::{Binary, BlockId, Builder, Compare, Flags, Function, Layout, Module, Op, ParameterInfo, Query, Space};
use kernel_ir::{Terminator, Type, Value, simplify, ssa};
use opencl_devices::Quirk;

use super::accesses::Guard;
use super::barriers::Progress;
use super::bounds::{Bounds, Tracker};
use super::buffer::{Checked, Header, Mistake, Offsets, RANK_BITS, ROW, WORD};
use super::helpers::{self, Runtime, load_word};
use super::probes::Probe;
use super::races::{Stamp, Watcher};
use super::slot::{self, Plan};
use super::taint::Taints;
use super::{Instrumented, Sites};
use crate::lower::block_shape;
use crate::pipeline::Unit;
use crate::{Extra, Facts};

const PRIVATE: Type = Type::Ptr(Space::Private);
/// So that no access spans two variables' granules.
const WIDEST_GRANULE: u64 = 8;
/// With more accesses to shared memory than this, watching each in place takes a driver too long to build.
const MOST_INLINED: usize = 48;

pub fn run(unit: &mut Unit, checks: Checks) {
    unit.module.functions.iter_mut().for_each(simplify::run);
    let (offsets, buffer) = (Offsets(unit.module.parameters.len()), unit.add_parameter(Extra::Instruments));
    let Unit { module, sites, .. } = unit;
    let mut static_bytes = 0;
    let place = |layout: &Layout| {
        let (size, start) = (u64::from(layout.size), static_bytes);
        static_bytes += size.next_multiple_of(WIDEST_GRANULE);
        [size, start]
    };
    let shared = Vec::from_iter(module.shared[..sites.shared_variables].iter().map(place));
    let (sizes, has_atomics) = shared_accesses(module);
    let granule = sizes
        .iter()
        .min()
        .map(|&bytes| WIDEST_GRANULE.min(bytes.into()))
        .filter(|_| checks.intersects(Checks::RACES | Checks::UNWRITTEN));
    let has_probe = |probe: Probe| module.instructions().any(|inst| inst.op == Op::Probe(probe as u8));
    let (has_own_order, compares_barriers) = (has_probe(Probe::OwnOrder), sites.barriers_may_differ);
    let (warp_size, is_concurrent) = (unit.warp_size, !unit.target.is_cpu);
    let watcher = granule.map(|granule| Watcher { checks, granule, warp_size, has_atomics, is_concurrent });
    let (granule, cells) = watcher.map_or((0, 0), |it| (it.granule, it.cells().into()));
    let plan = (watcher.is_some() || compares_barriers).then_some(Plan { granule, cells, static_bytes });
    let variable = plan.map(|_| {
        module.shared.push(Layout::new(slot::VARIABLE_BYTES, 4));
        module.shared.len() as u32 - 1
    });

    let first_helper = module.functions.len() as u32;
    let mut pass = Pass {
        checks,
        offsets,
        shared,
        static_bytes,
        is_watched: watcher.is_some(),
        first_helper,
        has_own_order,
        is_cpu: unit.target.is_cpu,
        facts: unit.facts,
        sites,
    };
    let (kernel, callees) = module.functions.split_first_mut().expect("there is a kernel");
    pass.check_kernel(kernel, buffer, &module.parameters, variable, compares_barriers);
    callees.iter_mut().for_each(|callee| pass.check_callee(callee));
    module.functions.extend(helpers::build(first_helper, watcher, sizes.len() <= MOST_INLINED));
    // Later passes take any query of the size for the work-group's.
    unit.facts.block.into_iter().for_each(|block| block_shape::run(module, block));
    module.functions.iter_mut().for_each(simplify::run);
    module.remove_uncalled();
    // The sites have the lines now. OpenCL C would print them.
    module.functions.iter_mut().flat_map(|function| &mut function.values).for_each(|inst| inst.location = None);
    // With a branch at each access, that vectoriser makes joins of its own, which no workaround can show it.
    let has_guards = module.functions.len() > first_helper as usize;
    module.is_scalar |= has_guards && unit.target.has(Quirk::Joins) && module.sub_group_size().is_none();
    unit.instrumented =
        Some(Instrumented::Checked(Checked { offsets, sites: sites.describe(&module.locations), slot: plan }));
}

/// The sizes of the accesses to shared memory, and whether any is atomic.
fn shared_accesses(module: &Module) -> (Vec<u32>, bool) {
    let (mut sizes, mut has_atomics) = (Vec::new(), false);
    for function in &module.functions {
        let checked = function.body().map(|value| &function[value]).filter(|inst| inst.flags.contains(Flags::CHECKED));
        for inst in checked.filter(|inst| function[inst.args[0]].ty == Type::Ptr(Space::Shared)) {
            sizes.push(function.accessed_bytes(inst));
            has_atomics |= matches!(inst.op, Op::Atomic(..));
        }
    }
    (sizes, has_atomics)
}

struct Pass<'a> {
    checks: Checks,
    offsets: Offsets,
    /// The size and the place of each of the program's shared variables.
    shared: Vec<[u64; 2]>,
    static_bytes: u64,
    is_watched: bool,
    first_helper: u32,
    has_own_order: bool,
    is_cpu: bool,
    facts: &'a Facts,
    sites: &'a mut Sites,
}

/// What a function hands to those that it calls.
#[derive(Clone, Copy)]
struct Context {
    runtime: Runtime,
    slot: Value,
    stamp: Stamp,
}

impl Pass<'_> {
    fn check_kernel(
        &mut self,
        kernel: &mut Function,
        buffer: Value,
        infos: &[ParameterInfo],
        variable: Option<u32>,
        compares_barriers: bool,
    ) {
        let (mut tracker, stamp, mut started) = (Tracker::new(kernel), Stamp::new(kernel), None);
        kernel.values.iter_mut().for_each(|inst| inst.flags.remove(Flags::SHARED_ONLY));
        kernel.prepend(BlockId::ENTRY, |b| {
            let runtime = Runtime { buffer, thread: thread_number(b), first_helper: self.first_helper };
            for (index, info) in infos[..self.offsets.0].iter().enumerate() {
                let param = b.function.params()[index];
                let bounds = match b.ty(param).space() {
                    None => continue,
                    Some(Space::Global) => load_bounds(b, buffer, Offsets::parameter(index) / WORD),
                    Some(Space::Shared) => Bounds {
                        size: runtime.header(b, Header::DynamicShared),
                        ..Bounds::fixed(b.function, 0, self.static_bytes)
                    },
                    _ => Bounds::fixed(b.function, info.by_value.map_or(0, |it| it.size.into()), 0),
                };
                tracker.insert(param, bounds);
            }
            let slot = variable.map(|it| slot::borrow(b, runtime, it)).unwrap_or(b.constant(Type::I64, 0));
            let progress = Progress::new(b.function, runtime, self.offsets, slot);
            let epoch = progress.advance(b);
            stamp.start_epoch(b, runtime, epoch);
            started = Some((Context { runtime, slot, stamp }, progress));
        });
        let (context, progress) = started.expect("the entry was built");
        self.check_body(kernel, true, context, &mut tracker);
        kernel.rewrite(|b, value| {
            let Op::Probe(kind) = b.function[value].op else { return None };
            let (probe, args) =
                (Probe::from_repr(kind).expect("only `probes` makes them"), b.function[value].args.clone());
            self.expand(b, probe, &args, context, &progress);
            Some(if probe == Probe::TaintedAs { args[0] } else { value })
        });
        if let Some(variable) = variable {
            let exit = join_returns(kernel);
            let b = &mut kernel.at(exit);
            compares_barriers.then(|| progress.end(b));
            slot::give_back(b, context.runtime, variable, self.is_cpu, |b| {
                _ = compares_barriers.then(|| progress.conclude(b))
            });
            b.terminate(Terminator::Return(None));
        }
        ssa::promote(kernel);
    }

    /// One that gives a pointer also takes a place for that pointer's bounds.
    fn check_callee(&mut self, function: &mut Function) {
        let (mut tracker, stamp) = (Tracker::new(function), Stamp::new(function));
        for param in function.params().to_vec() {
            if function[param].ty.space().is_some() {
                tracker.insert(param, Bounds::add_params(function, BlockId::ENTRY));
            }
        }
        let runtime = Runtime::passed_to(function, self.first_helper);
        let [slot, given_stamp] = [(); 2].map(|()| function.add_param(BlockId::ENTRY, Type::I64));
        let result_bounds = function.result.space().map(|_| function.add_param(BlockId::ENTRY, PRIVATE));
        function.prepend(BlockId::ENTRY, |b| stamp.0.set(b, given_stamp));
        self.check_body(function, false, Context { runtime, slot, stamp }, &mut tracker);
        for block in function.block_ids() {
            if let (Terminator::Return(Some(pointer)), Some(start)) = (&function[block].terminator, result_bounds) {
                let pointer = *pointer;
                for (index, value) in (0..).zip(tracker.of(function, pointer).values()) {
                    let place = function.at(block).offset_by(start, index * WORD as i64);
                    function.at(block).store(place, value);
                }
            }
        }
        ssa::promote(function);
    }

    fn check_body(&mut self, function: &mut Function, is_kernel: bool, context: Context, tracker: &mut Tracker) {
        let Context { runtime, slot, stamp } = context;
        let result_bounds = function.add_to_entry(Op::Alloca(Layout::new((ROW * WORD) as u32, 8)), PRIVATE);
        let mut guard = Guard::new(
            function,
            is_kernel,
            runtime,
            self.offsets,
            self.checks,
            self.is_watched.then_some((slot, stamp)),
        );
        guard.volatile_is_atomic = self.has_own_order;
        is_kernel.then(|| guard.find_safe(function, self.facts));
        let mut taints = Taints::new(function);
        function.rewrite(|b, value| {
            tracker.follow(b, value, runtime, &self.shared);
            let inst = b.function[value].clone();
            if inst.flags.contains(Flags::CHECKED) {
                let bounds = tracker.of(b.function, inst.args[0]);
                return Some(guard.guard(b, value, bounds, self.sites, &mut taints));
            }
            taints.follow(b, value);
            let Op::Call(_) = inst.op else { return None };
            let pointers = Vec::from_iter(inst.args.iter().copied().filter(|&arg| b.ty(arg).space().is_some()));
            let mut args = Vec::from_iter(pointers.into_iter().flat_map(|arg| tracker.of(b.function, arg).values()));
            args.extend([runtime.buffer, runtime.thread, slot, stamp.0.get(b)]);
            args.extend(inst.ty.space().map(|_| result_bounds));
            b.function[value].args.extend(args);
            inst.ty.space()?;
            b.function[b.block].body.push(value);
            tracker.insert(value, load_bounds(b, result_bounds, 0));
            Some(value)
        });
        tracker.finish(function);
        taints.finish(function, runtime);
    }

    fn expand(&self, b: &mut Builder, probe: Probe, args: &[Value], context: Context, progress: &Progress) {
        let Context { runtime, stamp, .. } = context;
        let site = |b: &Builder| b.function.as_constant(args[0]).expect("a site is a constant");
        match probe {
            Probe::Barrier => {
                if self.sites.barriers_may_differ {
                    progress.arrive(b, site(b));
                }
                let epoch = progress.advance(b);
                stamp.start_epoch(b, runtime, epoch);
            }
            Probe::Bypassed => {
                let bypassed = b.constant(Type::I64, site(b) + 1);
                progress.bypassed.set(b, bypassed);
            }
            Probe::WarpClock => stamp.set_clock(b, args[0]),
            Probe::OwnOrder => stamp.give_up(b),
            Probe::TaintedAs => {}
            Probe::Mask => {
                for (mistake, &lanes) in
                    [Mistake::OwnLaneUnnamed, Mistake::OtherMasks, Mistake::AbsentLanes].into_iter().zip(&args[2..])
                {
                    let (is_wrong, record) =
                        (b.compare_with(Compare::Ne, lanes, 0), self.offsets.record(site(b), mistake));
                    let record = b.constant(Type::I64, record);
                    b.if_then(is_wrong, |b| runtime.report(b, record, &[args[1], lanes]));
                }
            }
        }
    }
}

fn load_bounds(b: &mut Builder, start: Value, word: u64) -> Bounds {
    Bounds::from_values([0, 1, 2].map(|column| load_word(b, start, word + column)))
}

/// The block's rank in the grid, above the thread's in the block.
pub fn thread_number(b: &mut Builder) -> Value {
    let mut rank = |index: Query, size: Query| {
        let zero = b.constant(Type::I64, 0);
        (0..3).rev().fold(zero, |rows, axis| {
            let [index, size] = [index, size].map(|query| b.emit(Op::Query(query, axis), Type::I64, &[]));
            let before = b.binary(Binary::Mul, rows, size);
            b.binary(Binary::Add, before, index)
        })
    };
    let (block, thread) = (rank(Query::BlockIndex, Query::GridSize), rank(Query::ThreadIndex, Query::BlockSize));
    let block = b.binary_with(Binary::Shl, block, RANK_BITS);
    b.binary(Binary::Or, block, thread)
}
