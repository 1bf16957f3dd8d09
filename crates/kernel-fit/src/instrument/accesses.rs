//! Carries an access out only if it is within its bounds and aligned. A load that is refused gives zero.
//!
//! ```text
//! x = load p   →   mark = offset + 4 <= size && p % 4 == 0 ? marks + offset / 4 : resolve(p)
//!                  x = mark != REFUSED ? load p : 0
//! ```

use formats::check_log::{self, AccessKind, Action, Checks};
use kernel_ir::analysis::{Cfg, LoopForest};
use kernel_ir::{Atomic, Binary, Builder, Cast, Compare, Flags, Function, Inst, Location, Op, Space, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bounds::Bounds;
use super::buffer::{Extent, Mistake, Offsets};
use super::groups::{self, Member};
use super::helpers::{GLOBAL, Helper, REFUSED, Runtime, UNMARKED, mark_of, refusal};
use super::races::{self, Stamp};
use super::sites::{self, Sites};
use super::taint::Taints;
use crate::Facts;
use crate::analysis::{Address, ParameterSet};

/// For one function.
pub struct Guard {
    runtime: Runtime,
    offsets: Offsets,
    checks: Checks,
    /// The block's slot and the thread's stamp, if shared memory is watched.
    watched: Option<(Value, Stamp)>,
    members: FxHashMap<Value, Member>,
    lent_lines: FxHashMap<Value, Location>,
    /// By a group's leader: whether it may be carried out, and the address of its first mark.
    verdicts: FxHashMap<Value, (Value, Value)>,
    /// The instructions that a thread runs once at most, and that are the only copy of their line.
    single: FxHashSet<Value>,
    /// The leaders of groups that no launch with the kernel's facts gets wrong.
    safe: FxHashSet<Value>,
    /// The kernel synchronises by flags, for which old code has only `volatile`.
    pub volatile_is_atomic: bool,
}

impl Guard {
    pub fn new(
        function: &Function,
        is_kernel: bool,
        runtime: Runtime,
        offsets: Offsets,
        checks: Checks,
        watched: Option<(Value, Stamp)>,
    ) -> Self {
        let (loops, members) = (LoopForest::new(&Cfg::new(function)), groups::find(function));
        let mut copies = FxHashMap::<_, Vec<Option<Value>>>::default();
        for block in function.block_ids().filter(|_| is_kernel) {
            for &value in function[block].body.iter().filter(|&&it| matches!(function[it].op, Op::Store { .. })) {
                copies.entry(function[value].location).or_default().push((loops.depth(block) == 0).then_some(value));
            }
        }
        let single = copies.into_values().filter_map(|all| if let [only] = all[..] { only } else { None }).collect();
        Self {
            runtime,
            offsets,
            checks,
            watched,
            members,
            lent_lines: sites::lent_lines(function),
            verdicts: FxHashMap::default(),
            single,
            safe: FxHashSet::default(),
            volatile_is_atomic: false,
        }
    }

    pub fn find_safe(&mut self, kernel: &Function, facts: &Facts) {
        let is_safe = |member: &&Member| {
            let address = Address::new(kernel, kernel[member.leader].args[0]);
            let parameter = kernel.params().iter().position(|&param| param == address.root);
            parameter.is_some_and(|index| facts.all_pointers(ParameterSet::of(index), |pointer| pointer.is_safe))
                && address.aligned_bits(kernel).min(address.offset.trailing_zeros()) >= member.bytes.ilog2()
        };
        self.safe = self.members.values().filter(is_safe).map(|member| member.leader).collect();
    }

    /// Gives what stands for the access's result.
    pub fn guard(
        &mut self,
        b: &mut Builder,
        value: Value,
        bounds: Bounds,
        sites: &mut Sites,
        taints: &mut Taints,
    ) -> Value {
        let inst = Inst { flags: b.function[value].flags - Flags::CHECKED, ..b.function[value].clone() };
        let (bytes, space) = (b.function.accessed_bytes(&inst), b.ty(inst.args[0]).space().expect("it is a pointer"));
        let member = self.members.get(&value).copied().unwrap_or(Member { leader: value, shift: 0, bytes });
        let location = inst.location.or(self.lent_lines.get(&value).copied());
        let site = sites.number(action(&inst, space, member.bytes), location);
        let known = self.verdicts.get(&member.leader).copied();
        let (is_right, first_mark) = known.unwrap_or_else(|| self.judge(b, &inst, member, bounds, site));
        self.verdicts.insert(member.leader, (is_right, first_mark));

        let watched = self.watched.filter(|_| space == Space::Shared);
        let is_plain = !inst.flags.contains(Flags::VOLATILE) && !matches!(inst.op, Op::Atomic(..));
        let keeper = watched.filter(|_| is_plain).map(|(slot, _)| slot);
        let stored_taint = use_operands(b, &inst, taints, keeper);
        let reads = !matches!(inst.op, Op::Store { .. } | Op::Atomic(Atomic::Store | Atomic::Exchange, _));
        let writes = !matches!(inst.op, Op::Load { .. } | Op::Atomic(Atomic::Load, _));
        let (has_result, clean) = (inst.ty != Type::Void, b.constant(Type::Bool, 0));
        let carry_out = |b: &mut Builder| {
            let mut taint = clean;
            if space == Space::Global && self.checks.contains(Checks::UNWRITTEN) {
                let has_marks = b.compare_with(Compare::Ne, first_mark, UNMARKED);
                let use_marks = |b: &mut Builder| {
                    let mark =
                        b.binary_with(Binary::Add, first_mark, u64::from(member.shift) / Extent::MARKED_BYTES as u64);
                    vec![self.use_marks(b, &inst, mark, [reads, writes], bounds, site)]
                };
                taint = b.if_else(has_marks, use_marks, |_| vec![clean])[0];
            } else if let Some((slot, stamp)) = watched {
                let is_flag = self.volatile_is_atomic && inst.flags.contains(Flags::VOLATILE);
                let is_atomic = is_flag || matches!(inst.op, Op::Atomic(..));
                let stored = (writes && !is_atomic).then(|| inst.args[1]);
                let (bytes, runs_once) = (bytes.into(), self.single.contains(&value));
                let record = b.constant(Type::I64, self.offsets.record(site, Mistake::OutOfBounds));
                let access = races::Access {
                    site,
                    record,
                    bounds,
                    bytes,
                    reads,
                    writes,
                    is_atomic,
                    stored,
                    taint: stored_taint,
                    runs_once,
                };
                taint = access.watch(b, self.runtime, slot, stamp);
            }
            let result = b.push(inst.clone());
            Vec::from_iter(has_result.then_some([result, taint]).into_iter().flatten())
        };
        let refuse = |b: &mut Builder| if has_result { vec![b.constant(inst.ty, 0), clean] } else { Vec::new() };
        let [result, taint] = b.if_else(is_right, carry_out, refuse)[..] else { return value };
        if self.checks.contains(Checks::UNWRITTEN) && space != Space::Private {
            if is_plain { taints.insert(result, taint) } else { taints.note_use(b, taint) }
        }
        result
    }

    fn judge(&self, b: &mut Builder, inst: &Inst, member: Member, bounds: Bounds, site: u64) -> (Value, Value) {
        use Atomic::{And, CompareExchange, Load, Or, Xor};
        let bounds = Bounds { offset: b.binary_with(Binary::Sub, bounds.offset, member.shift.into()), ..bounds };
        let mark = |b: &mut Builder| match self.checks.contains(Checks::UNWRITTEN) {
            true => mark_of(b, bounds),
            false => b.constant(Type::I64, UNMARKED),
        };
        if self.safe.contains(&member.leader) {
            return (b.constant(Type::Bool, 1), mark(b));
        }
        // An atomic on a half or a byte works on its whole word, which may reach past the array.
        let may_be_narrow =
            inst.ty == Type::I32 && matches!(inst.op, Op::Atomic(Load | CompareExchange | And | Or | Xor, _));
        let bytes = b.constant(Type::I64, if may_be_narrow { 1 } else { member.bytes.into() });
        let is_global = b.ty(inst.args[0]) == GLOBAL;
        let mut address = bounds.offset;
        if is_global {
            let own = b.cast(Cast::PtrToInt, inst.args[0], Type::I64);
            address = b.binary_with(Binary::Sub, own, member.shift.into());
        }
        let (is_inside, excess) =
            (bounds.hold(b, bytes), b.binary_with(Binary::And, address, (member.bytes - 1).into()));
        let is_aligned = b.compare_with(Compare::Eq, excess, 0);
        let is_right = b.binary(Binary::And, is_inside, is_aligned);
        let record = b.constant(Type::I64, self.offsets.record(site, Mistake::OutOfBounds));
        if !is_global {
            let is_wrong = b.not(is_right);
            b.if_then(is_wrong, |b| {
                let record = refusal(b, record, is_inside);
                self.runtime.report(b, record, &[address, bounds.offset, bounds.size]);
            });
            return (is_right, address);
        }
        let args = [record, address, bounds.offset, bounds.size, bytes, b.constant(Type::I64, member.bytes.into())];
        let accept = |b: &mut Builder| vec![b.constant(Type::Bool, 1), mark(b)];
        let resolve = |b: &mut Builder| {
            let mark = self.runtime.call(b, Helper::Resolve, &args);
            vec![b.compare_with(Compare::Ne, mark, REFUSED), mark]
        };
        let verdict = b.if_else(is_right, accept, resolve);
        (verdict[0], verdict[1])
    }

    /// A read is wrong if none of its bytes was written. Gives whether it is.
    fn use_marks(
        &self,
        b: &mut Builder,
        inst: &Inst,
        mark: Value,
        [reads, writes]: [bool; 2],
        bounds: Bounds,
        site: u64,
    ) -> Value {
        let ty = Type::int(8 * b.function.accessed_bytes(inst).div_ceil(Extent::MARKED_BYTES as u32));
        let place = b.cast(Cast::IntToPtr, mark, GLOBAL);
        let mut is_unwritten = b.constant(Type::Bool, 0);
        if reads {
            let marks = b.load(ty, place);
            is_unwritten = b.compare_with(Compare::Eq, marks, 0);
            b.if_then(is_unwritten, |b| {
                let record = b.constant(Type::I64, self.offsets.record(site, Mistake::Unwritten));
                let address = b.cast(Cast::PtrToInt, inst.args[0], Type::I64);
                self.runtime.call(b, Helper::ConfirmUnwritten, &[record, mark, address, bounds.offset, bounds.size]);
            });
        }
        if writes {
            let written = b.constant(ty, u64::MAX);
            b.store(place, written);
        }
        is_unwritten
    }
}

/// Gives the taint of what a store leaves in shared memory, if there is a slot whose cells can keep it.
fn use_operands(b: &mut Builder, inst: &Inst, taints: &Taints, slot: Option<Value>) -> Option<Value> {
    let (Some(slot), &[pointer, stored]) = (slot, &inst.args[..]) else {
        taints.use_values(b, &inst.args);
        return None;
    };
    taints.use_values(b, &[pointer]);
    let (taint, has_none) = (taints.of(b, stored), b.compare_with(Compare::Eq, slot, 0));
    let is_lost = b.binary(Binary::And, has_none, taint);
    taints.note_use(b, is_lost);
    Some(taint)
}

fn action(inst: &Inst, space: Space, bytes: u32) -> Action {
    let kind = match inst.op {
        Op::Load { .. } => AccessKind::Read,
        Op::Store { .. } => AccessKind::Write,
        _ => AccessKind::Atomic,
    };
    let space = match space {
        Space::Shared => check_log::Space::Shared,
        Space::Private => check_log::Space::Private,
        _ => check_log::Space::Global,
    };
    Action::Access { kind, space, bytes }
}
