//! What is written passes spirv-val and reads back the same; what is damaged is an error.

use std::io::Write;
use std::process::{Command, Stdio};

use kernel_ir::*;

const GLOBAL: Type = Type::Ptr(Space::Global);

fn encode(module: &Module) -> Vec<u8> {
    verify::check(module).unwrap();
    kernel_emit::spirv::write(module).into_iter().flat_map(u32::to_le_bytes).collect()
}

fn validate(bytes: &[u8]) {
    let mut validator = Command::new("spirv-val").arg("-").stdin(Stdio::piped()).spawn().expect("spirv-val runs");
    validator.stdin.take().unwrap().write_all(bytes).unwrap();
    assert!(validator.wait().unwrap().success(), "{}", kernel_emit::spirv::disassemble(bytes).unwrap());
}

/// Values are renumbered on the way, so this compares what each instruction does, and to which types.
fn outline(module: &Module) -> Vec<String> {
    let describe = |function: &Function, value: Value| {
        let Inst { op, ty, args, flags, .. } = &function[value];
        let args: Vec<_> = args.iter().map(|&arg| (function[arg].op, function[arg].ty)).collect();
        format!("{}: {ty} = {op:?} {args:?} {flags:?}", function.name)
    };
    module.functions.iter().flat_map(|it| it.body().map(move |value| describe(it, value))).collect()
}

fn assert_round_trip(module: &Module) {
    let bytes = encode(module);
    validate(&bytes);
    let back = kernel_emit::spirv::read(&bytes).unwrap();
    assert_eq!(outline(&back), outline(module));
    assert_eq!((&back.parameters, &back.shared), (&module.parameters, &module.shared));
    assert_eq!(back.work_group, module.work_group);
    assert_eq!(encode(&back), bytes);
}

fn kernel(params: &[Type], body: impl FnOnce(&mut Builder, &[Value])) -> Module {
    let mut function = Function::new("example", Type::Void);
    let values: Vec<Value> = params.iter().map(|&ty| function.add_param(BlockId::ENTRY, ty)).collect();
    let mut builder = function.at(BlockId::ENTRY);
    body(&mut builder, &values);
    builder.terminate(Terminator::Return(None));
    simplify::sort_blocks(&mut function);
    Module { functions: vec![function], parameters: vec![ParameterInfo::default(); params.len()], ..Module::default() }
}

fn flagged(b: &mut Builder, value: Value, flags: Flags) {
    b.function[value].flags = flags;
}

#[test]
fn arithmetic() {
    use {Binary::*, Compare::*};
    assert_round_trip(&kernel(&[Type::I32, Type::F32, Type::I8], |b, params| {
        let &[int, float, byte] = params else { unreachable!() };
        let integer = [Add, Sub, Mul, UMulHigh, SMulHigh, UDiv, SDiv, URem, SRem, And, Or, Xor, Shl, LShr, AShr];
        integer.into_iter().chain([UMin, UMax, SMin, SMax]).for_each(|op| _ = b.binary_with(op, int, 3));
        [FAdd, FSub, FMul, FDiv].into_iter().for_each(|op| _ = b.binary_with(op, float, 0x7fc0_0001));
        [Eq, Ne, ULt, ULe, SLt, SLe].into_iter().for_each(|op| _ = b.compare_with(op, byte, 0x80));
        let tests = [FEq, FNe, FLt, FLe].map(|op| b.compare(op, float, float));
        [And, Or, Xor].into_iter().for_each(|op| _ = b.binary_with(op, tests[0], 1));
        b.select(tests[1], int, int);
        for op in [Unary::Popcount, Unary::LeadingZeros, Unary::TrailingZeros] {
            b.emit(Op::Unary(op), Type::I32, &[int]);
        }
        let sum = b.binary(Add, int, int);
        flagged(b, sum, Flags::NO_SIGNED_WRAP | Flags::NO_UNSIGNED_WRAP);
        for &function in Math::ALL {
            let second = if matches!(function, Math::Ldexp | Math::Pown) { int } else { float };
            b.math(function, &[float, second, float][..function.arity()]);
        }
    }));
}

#[test]
fn casts() {
    assert_round_trip(&kernel(&[Type::I32], |b, params| {
        use {Cast::*, Type::*};
        let steps = [(Trunc, I16), (Bitcast, F16), (FloatResize, F64), (FloatToSigned, I32), (ZExt, I64)];
        let more = [(IntToPtr, GLOBAL), (PtrToInt, I64), (UnsignedToFloat, F32), (FloatToUnsigned, I32), (SExt, I64)];
        steps.into_iter().chain(more).chain([(SignedToFloat, F64)]).fold(params[0], |x, (op, ty)| b.cast(op, x, ty));
    }));
}

fn memory_example() -> Module {
    let mut module = kernel(&[GLOBAL, Type::Ptr(Space::Private), Type::Ptr(Space::Shared)], |b, params| {
        let thread = b.emit(Op::Query(Query::ThreadIndex, 1), Type::I32, &[]);
        let block = b.emit(Op::Query(Query::BlockIndex, 2), Type::I64, &[]);
        let private = b.emit(Op::Alloca(Layout::new(64, 32)), Type::Ptr(Space::Private), &[]);
        let shared = b.emit(Op::SharedVariable(1), Type::Ptr(Space::Shared), &[]);
        for (pointer, scale) in [(params[0], 1), (params[1], 4), (params[2], 12), (private, 16)] {
            let element = b.offset(pointer, block, scale);
            flagged(b, element, if scale == 4 { Flags::IN_BOUNDS } else { Flags::empty() });
            let loaded = b.emit(Op::Load { align: 8 }, Type::I8, &[element]);
            let stored = b.store(shared, loaded);
            flagged(b, stored, Flags::VOLATILE);
        }
        let pair = b.emit(Op::Pack, Type::Vector { bits: 32, lanes: 2 }, &[thread, thread]);
        b.store(params[0], pair);
        b.emit(Op::Lane(1), Type::I32, &[pair]);
        let old = b.emit(Op::Atomic(Atomic::Load, Scope::Block), Type::I32, &[shared]);
        b.emit(Op::Atomic(Atomic::CompareExchange, Scope::Device), Type::I32, &[params[0], old, thread]);
        b.emit(Op::Atomic(Atomic::Store, Scope::System), Type::Void, &[params[0], block]);
        let one = b.constant(Type::F64, 1f64.to_bits());
        b.emit(Op::Atomic(Atomic::FAdd, Scope::Device), Type::F64, &[params[0], one]);
        b.emit(Op::Fence(Scope::Device), Type::Void, &[]);
        for flags in [Flags::empty(), Flags::SHARED_ONLY] {
            let barrier = b.emit(Op::Barrier, Type::Void, &[]);
            flagged(b, barrier, flags);
        }
        b.repeat(&[thread], |b, state| {
            (b.compare_with(Compare::ULt, state[0], 9), vec![b.binary_with(Binary::Add, state[0], 1)])
        });
    });
    module.shared = vec![Layout::new(3, 1), Layout::new(1024, 16)];
    module.parameters[0] = ParameterInfo { by_value: None, no_alias: true, read_only: false };
    module.parameters[1] = ParameterInfo { by_value: Some(Layout::new(24, 8)), no_alias: false, read_only: true };
    module.work_group = Some([8, 4, 2]);
    module
}

#[test]
fn memory() {
    assert_round_trip(&memory_example());
}

#[test]
fn calls_and_what_the_runtime_replaces() {
    let mut module = kernel(&[Type::I32], |b, params| {
        b.emit(Op::Stack, Type::Ptr(Space::Private), &[]);
        let size = b.emit(Op::StackSize, Type::I32, &[]);
        let time = b.emit(Op::Clock, Type::I64, &[]);
        b.emit(Op::Warp(Warp::Shuffle(Shuffle::Up)), Type::I32, &[time, params[0], size, size]);
        b.emit(Op::Warp(Warp::Sync), Type::Void, &[time]);
        b.emit(Op::Call(FunctionId(1)), Type::I64, &[time]);
    });
    let mut callee = Function::new("identity", Type::I64);
    callee[BlockId::ENTRY].terminator = Terminator::Return(Some(callee.add_param(BlockId::ENTRY, Type::I64)));
    module.functions.push(callee);
    assert_round_trip(&module);
}

#[test]
fn two_edges_to_one_block_keep_their_arguments() {
    let bytes = encode(&kernel(&[Type::I32], |b, params| {
        let (seven, is_zero) = (b.constant(Type::I32, 7), b.compare_with(Compare::Eq, params[0], 0));
        let (join, _) = b.block_like(params);
        b.branch(is_zero, Edge::new(join, &[seven]), Edge::new(join, params));
        b.block = join;
    }));
    validate(&bytes);
    let text = kernel_emit::spirv::read(&bytes).unwrap().to_string();
    assert!(text.contains("branch v1, b2(7:i32), b1\n") && text.contains("jump b2(v0)"), "{text}");
}

/// Passes leave such loads on paths that no thread takes.
#[test]
fn a_load_from_null_takes_a_converted_address() {
    let bytes = encode(&kernel(&[GLOBAL], |b, params| {
        let null = b.constant(Type::Ptr(Space::Shared), 0);
        let byte = b.load(Type::I8, null);
        b.store(params[0], byte);
    }));
    validate(&bytes);
    let text = kernel_emit::spirv::read(&bytes).unwrap().to_string();
    assert!(text.contains("v1: shared* = int_to_ptr 0:i64") && text.contains("load.1 v1"), "{text}");
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    let bytes = encode(&memory_example());
    for length in 0..bytes.len() {
        assert!(kernel_emit::spirv::read(&bytes[..length]).is_err(), "cut to {length} bytes");
    }
    let mut refused = 0;
    for (index, change) in (0..bytes.len()).step_by(2).flat_map(|index| [(index, 1), (index, 0x1c)]) {
        let mut damaged = bytes.clone();
        damaged[index] ^= change;
        refused += usize::from(kernel_emit::spirv::read(&damaged).is_err());
    }
    assert!(refused > bytes.len() / 2);
}
