//! Applies the chosen types, and turns flat pointers into integers.

use kernel_ir::{
    AsyncCopy, Binary, Builder, Cast, Compare, Function, Inst, Layout, Matrix, Module, Op, Space, Symbol, Terminator,
    Type, Value,
};
use rustc_hash::FxHashMap;

use super::Arenas;
use super::regions::{Inferred, Regions};

/// Each region that a flat pointer can name, and its start.
const BASES: [(Regions, Symbol); 4] = [
    (Regions::STATIC_SHARED, Symbol::SharedArena),
    (Regions::DYNAMIC_SHARED, Symbol::DynamicShared),
    (Regions::LOCALS, Symbol::PrivateArena),
    (Regions::STACK, Symbol::Stack),
];

/// The flat address of a region's start. No device has global addresses there.
pub fn flat_base(region: Regions) -> u64 {
    (0x4000_0000 | u64::from(region.bits())) << 32
}

struct Retyper<'a> {
    shared_variables: &'a [Layout],
    arenas: Arenas,
    shared_offsets: FxHashMap<u32, u32>,
    /// The types of each function's parameters.
    signatures: Vec<Vec<Type>>,
}

pub fn run(
    module: &mut Module,
    shared_variables: &[Layout],
    arenas: Arenas,
    inferred: &Inferred,
    types: &[Vec<Type>],
) -> Arenas {
    let signature =
        |(function, types): (&Function, &Vec<Type>)| function.params().iter().map(|it| types[it.index()]).collect();
    let signatures = module.functions.iter().zip(types).map(signature).collect();
    let mut retyper = Retyper { shared_variables, arenas, shared_offsets: Default::default(), signatures };
    for (index, function) in module.functions.iter_mut().enumerate() {
        retyper.function(function, &inferred.values[index], &types[index]);
    }
    retyper.arenas
}

pub fn reserve(arena: &mut Layout, variable: Layout) -> u32 {
    let offset = arena.size.next_multiple_of(variable.align);
    *arena = Layout::new(offset + variable.size, arena.align.max(variable.align));
    offset
}

impl Retyper<'_> {
    fn function(&mut self, function: &mut Function, regions: &[Regions], types: &[Type]) {
        let before = function.values.clone();
        // Null is one constant for all spaces, so it changes at each use instead.
        let variables = function.values.iter_mut().zip(types).filter(|(inst, _)| !matches!(inst.op, Op::Const(_)));
        variables.for_each(|(inst, &ty)| inst.ty = ty);
        function.result = types[before.len()];
        function.rewrite(|b, value| {
            let first = before[value.index()].args.first().map(|it| (before[it.index()].ty, regions[it.index()]));
            let pointee = first.and_then(|(ty, regions)| ty.space().map(|_| regions));
            let original = &before[value.index()];
            if let Op::Matrix(Matrix::Load { .. }) | Op::Copy(AsyncCopy::Start { .. }) = original.op {
                let spaces: &[Space] =
                    if original.args.len() == 1 { &[Space::Shared] } else { &[Space::Global, Space::Shared] };
                for (index, &space) in spaces.iter().enumerate() {
                    let pointer = b.function[value].args[index];
                    b.function[value].args[index] = within(b, pointer, regions[original.args[index].index()], space);
                }
                return None;
            }
            self.instruction(b, value, original.ty.space().is_some(), pointee)
        });
        for block in function.block_ids() {
            let mut terminator = std::mem::take(&mut function[block].terminator);
            let mut b = function.at(block);
            if let Terminator::Return(Some(result)) = &mut terminator {
                *result = coerce(&mut b, *result, types[before.len()]);
            }
            for edge in terminator.edges_mut() {
                for (arg, param) in edge.args.iter_mut().zip(b.function[edge.target].params.clone()) {
                    let ty = b.ty(param);
                    *arg = coerce(&mut b, *arg, ty);
                }
            }
            b.terminate(terminator);
        }
    }

    /// `was_pointer` is about the result. `pointee` has the regions of the first operand, if that was a pointer.
    fn instruction(
        &mut self,
        b: &mut Builder,
        value: Value,
        was_pointer: bool,
        pointee: Option<Regions>,
    ) -> Option<Value> {
        let Inst { op, ty, args, .. } = b.function[value].clone();
        let is_flat = was_pointer && ty == Type::I64;
        let wanted: Vec<Type> = match (op, pointee) {
            (Op::Alloca(_) | Op::Symbol(_), _) if is_flat => return Some(self.flat_address(b, value)),
            (Op::Cast(Cast::IntToPtr), _) if is_flat => return Some(args[0]),
            (Op::Cast(Cast::PtrToInt), _) => return Some(coerce(b, args[0], Type::I64)),
            (Op::Offset { scale }, _) if is_flat => {
                let bytes = b.binary_with(Binary::Mul, args[1], scale.into());
                return Some(b.binary(Binary::Add, args[0], bytes));
            }
            (Op::Compare(op), Some(_)) => return Some(compare(b, op, args[0], args[1])),
            (Op::IsIn(space), Some(regions)) => return Some(is_in_space(b, args[0], space, regions)),
            (Op::Load { .. } | Op::Store { .. } | Op::Atomic(..), Some(regions)) => match b.ty(args[0]) {
                Type::I64 => return Some(access(b, value, regions)),
                _ => vec![Type::Ptr(regions.space().expect("a pointer that is not flat"))],
            },
            (Op::Offset { .. }, _) => vec![ty],
            (Op::Select, _) => vec![Type::Bool, ty, ty],
            (Op::Call(callee), _) => self.signatures[callee.index()].clone(),
            _ => return None,
        };
        for (index, ty) in wanted.into_iter().enumerate() {
            b.function[value].args[index] = coerce(b, args[index], ty);
        }
        None
    }

    fn flat_address(&mut self, b: &mut Builder, variable: Value) -> Value {
        let (region, offset) = match (b.function[variable].op, b.function[variable].op.symbol()) {
            (Op::Alloca(layout), _) => (Regions::LOCALS, reserve(&mut self.arenas.private, layout)),
            (_, Some(Symbol::SharedVariable(index))) => {
                let place = || reserve(&mut self.arenas.shared, self.shared_variables[index as usize]);
                (Regions::STATIC_SHARED, *self.shared_offsets.entry(index).or_insert_with(place))
            }
            (_, symbol) => (BASES.iter().find(|(_, it)| Some(*it) == symbol).expect("a whole region").0, 0),
        };
        b.constant(Type::I64, flat_base(region) + u64::from(offset))
    }
}

fn coerce(b: &mut Builder, value: Value, ty: Type) -> Value {
    match b.ty(value) {
        same if same == ty => value,
        Type::Ptr(Space::Global) if ty == Type::I64 => b.cast(Cast::PtrToInt, value, ty),
        // Null, or the result of a call that never returns.
        _ => b.constant(ty, 0),
    }
}

/// A pointer for an instruction that takes only one space. One that leads elsewhere is an error of the program's, or
/// stands behind a test of its space.
fn within(b: &mut Builder, pointer: Value, regions: Regions, space: Space) -> Value {
    let ty = Type::Ptr(space);
    match b.ty(pointer) {
        Type::I64 if space == Space::Global => b.cast(Cast::IntToPtr, pointer, ty),
        Type::I64 => {
            let bases = BASES.into_iter().filter(|&(region, base)| base.space() == space && regions.contains(region));
            let candidates = Vec::from_iter(bases.map(|(region, base)| (region, in_region(b, pointer, region, base))));
            let chosen = candidates.into_iter().reduce(|(region, first), (_, second)| {
                let is_first = has_tag(b, pointer, region);
                (region, b.select(is_first, first, second))
            });
            chosen.map_or_else(|| b.constant(ty, 0), |(_, pointer)| pointer)
        }
        _ => coerce(b, pointer, ty),
    }
}

fn in_region(b: &mut Builder, address: Value, region: Regions, base: Symbol) -> Value {
    let start = b.emit(Op::Symbol(base), Type::Ptr(base.space()), &[]);
    let offset = b.binary_with(Binary::Sub, address, flat_base(region));
    b.offset(start, offset, 1)
}

fn compare(b: &mut Builder, op: Compare, x: Value, y: Value) -> Value {
    let same_type = b.ty(x) == b.ty(y);
    let [x, y] = [x, y].map(|pointer| match b.ty(pointer) {
        Type::Ptr(Space::Shared | Space::Private) if same_type => b.cast(Cast::PtrToInt, pointer, Type::I64),
        // The other points elsewhere, or is null, so any address of this space will do.
        Type::Ptr(space @ (Space::Shared | Space::Private)) => {
            b.constant(Type::I64, flat_base(Regions::of_space(space)))
        }
        _ => coerce(b, pointer, Type::I64),
    });
    b.compare(op, x, y)
}

fn has_tag(b: &mut Builder, address: Value, region: Regions) -> Value {
    let tag = b.binary_with(Binary::LShr, address, 32);
    b.compare_with(Compare::Eq, tag, flat_base(region) >> 32)
}

fn is_in_space(b: &mut Builder, pointer: Value, space: Space, regions: Regions) -> Value {
    let mut result = b.constant(Type::Bool, (b.ty(pointer) == Type::Ptr(space)).into());
    if b.ty(pointer) == Type::I64 {
        for region in (regions & Regions::of_space(space)).iter() {
            let found = has_tag(b, pointer, region);
            result = b.binary(Binary::Or, result, found);
        }
    }
    result
}

/// A load, a store or an atomic through a flat pointer: one copy for each region, behind tests of the tag.
fn access(b: &mut Builder, original: Value, regions: Regions) -> Value {
    let mut inst = b.function[original].clone();
    let address = inst.args[0];
    let first = BASES.into_iter().find(|&(region, _)| regions.contains(region));
    inst.args[0] = match first {
        None => b.cast(Cast::IntToPtr, address, Type::Ptr(Space::Global)),
        Some((region, base)) if (regions - region - Regions::NULL).is_empty() => in_region(b, address, region, base),
        Some((region, _)) => {
            let arm = |b: &mut Builder, regions| {
                Vec::from_iter(Some(access(b, original, regions)).filter(|_| inst.ty != Type::Void))
            };
            let found = has_tag(b, address, region);
            return b.if_else(found, |b| arm(b, region), |b| arm(b, regions - region)).pop().unwrap_or(original);
        }
    };
    b.push(inst)
}
