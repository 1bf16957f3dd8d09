//! What is built into a kernel for a launch, read from the OpenCL C that an NVIDIA GPU would be given.

use std::collections::HashSet;

use formats::bundle::{self, Kernel, Needs, Parameter};
use kernel_fit::{Code, Fitted, Launch, Specialiser, fit};
use kernel_ir::{Binary, BlockId, Builder, Cast, Compare, Flags, Function, Module, Op, Query, Space};
use kernel_ir::{Terminator, Type, Value};
use opencl_devices::{Cpu, Target};

const PARAMETERS: [Parameter; 3] =
    [Parameter::Pointer { offset: 0 }, Parameter::Pointer { offset: 8 }, Parameter::Value { offset: 16, size: 4 }];
/// Between two arrays, of which a plain launch reads and writes less than half.
const SPACING: u64 = 1 << 34;

fn stored(body: impl FnOnce(&mut Builder, [Value; 3])) -> bundle::Code<'static> {
    let mut function = Function::new("kernel", Type::Void);
    let types = [Type::Ptr(Space::Global), Type::Ptr(Space::Global), Type::I32];
    let params = types.map(|ty| function.add_param(BlockId::ENTRY, ty));
    let b = &mut function.at(BlockId::ENTRY);
    body(b, params);
    b.terminate(Terminator::Return(None));
    let module = Module { functions: vec![function], parameters: vec![Default::default(); 3], ..Module::default() };
    kernel_emit::stored::store(&module)
}

fn element(b: &mut Builder, array: Value, index: Value) -> Value {
    let index = b.cast(Cast::ZExt, index, Type::I64);
    let pointer = b.offset(array, index, 4);
    b.function[pointer].flags = Flags::IN_BOUNDS;
    pointer
}

/// `out[i] = (in[2 * i] + in[2 * i + 1]) / divisor`, all unsigned.
fn pairs(b: &mut Builder, [out, input, divisor]: [Value; 3]) {
    let queries = [Query::BlockIndex, Query::BlockSize, Query::ThreadIndex];
    let [block, size, thread] = queries.map(|query| b.emit(Op::Query(query, 0), Type::I32, &[]));
    let first = b.binary(Binary::Mul, block, size);
    let index = b.binary(Binary::Add, first, thread);
    let even = b.binary_with(Binary::Shl, index, 1);
    let odd = b.binary_with(Binary::Add, even, 1);
    let [x, y] = [even, odd].map(|index| {
        let pointer = element(b, input, index);
        b.load(Type::I32, pointer)
    });
    let sum = b.binary(Binary::Add, x, y);
    let (quotient, pointer) = (b.binary(Binary::UDiv, sum, divisor), element(b, out, index));
    b.store(pointer, quotient);
}

#[derive(Clone, Copy)]
struct Call {
    out: u64,
    input: u64,
    divisor: u32,
    blocks: u32,
    threads: u32,
}

const PLAIN: Call = Call { out: SPACING, input: 2 * SPACING, divisor: 12345, blocks: 1 << 20, threads: 256 };

fn gpu() -> Target {
    Target { ptx: Some(90), compute_units: 100, ..Target::default() }
}

fn vector_cpu() -> Target {
    let cpu = Cpu { lanes: 16, has_scalar_code: true, largest_work_group: 4096 };
    Target { is_cpu: true, cpu: Some(cpu), compute_units: 2, ..Target::default() }
}

/// The builds that serve these launches of a new process, in turn.
fn builds(code: &bundle::Code, target: &Target, calls: impl IntoIterator<Item = Call>) -> Vec<Fitted> {
    let kernel = Kernel {
        name: "kernel",
        arguments: Vec::new(),
        parameters: PARAMETERS.to_vec(),
        static_shared: 0,
        private_bytes: 0,
        max_threads: None,
        min_blocks: None,
        needs: Needs::empty(),
        is_fast_math: false,
        code: code.clone(),
    };
    let mut specialiser = Specialiser::default();
    let build = |call: Call| {
        let arguments = [call.out, call.input, call.divisor.into()].map(u64::to_le_bytes).concat();
        let launch = Launch {
            host_pointers: false,
            fixes_shared: false,
            instrument: None,
            extents: &[],
            grid: [call.blocks, 1, 1],
            block: [call.threads, 1, 1],
            shared_bytes: 0,
            stack_size: 0,
            integer_pointers: false,
            arguments: &arguments,
            constants: None,
            descriptor_at: &|_| None,
        };
        fit(&kernel, 32, target, specialiser.facts(&kernel, target, &launch)).unwrap()
    };
    calls.into_iter().map(build).collect()
}

fn holds(fitted: &Fitted, text: &str) -> bool {
    matches!(&fitted.code, Code::Source(source) if source.contains(text))
}

#[test]
fn a_launch_that_breaks_a_fact_gets_code_without_it() {
    let cases = [
        ("restrict", Call { input: PLAIN.out + 4096, ..PLAIN }),
        ("restrict", Call { input: PLAIN.out + (1 << 30) - 16, ..PLAIN }),
        ("uint2", Call { input: PLAIN.input + 4, ..PLAIN }),
        ("12345u", Call { divisor: 7, ..PLAIN }),
        ("256", Call { threads: 128, ..PLAIN }),
        ("(ulong)(int)", Call { out: 3 * SPACING, input: 4 * SPACING, blocks: 1 << 23, ..PLAIN }),
    ];
    for (mark, call) in cases {
        let builds = builds(&stored(pairs), &gpu(), [PLAIN, call]);
        assert!(holds(&builds[0], mark) && !holds(&builds[1], mark), "{mark}: {builds:#?}");
    }
}

/// By its third launch, the choice for a kind of launch is remembered.
#[test]
fn a_launch_that_differs_in_one_thing_is_not_taken_for_the_usual_one() {
    let cases = [
        ("restrict", Call { input: PLAIN.out + 4096, ..PLAIN }),
        ("uint2", Call { input: PLAIN.input + 4, ..PLAIN }),
        ("12345u", Call { divisor: 7, ..PLAIN }),
        ("256", Call { threads: 128, ..PLAIN }),
    ];
    for (mark, odd) in cases {
        let builds = builds(&stored(pairs), &gpu(), [PLAIN, PLAIN, PLAIN, odd, odd, PLAIN, odd]);
        let has_mark = Vec::from_iter(builds.iter().map(|it| holds(it, mark)));
        assert_eq!(has_mark, [true, true, true, false, false, true, false], "{mark}");
    }
}

#[test]
fn many_alike_launches_earn_a_build() {
    let settled = Call { divisor: 777, blocks: 1 << 28, ..PLAIN };
    let builds = builds(&stored(pairs), &gpu(), [Call { divisor: 3, ..settled }].into_iter().chain([settled; 60]));
    assert!(!holds(&builds[8], "777u") && holds(&builds[60], "777u"));
}

#[test]
fn a_small_launch_does_not_bet_on_its_values() {
    let calls = (1..50).map(|divisor| Call { divisor, blocks: divisor, ..PLAIN });
    let codes: HashSet<Code> = builds(&stored(pairs), &gpu(), calls).into_iter().map(|it| it.code).collect();
    assert_eq!(codes.len(), 1);
}

#[test]
fn launches_that_keep_changing_cause_at_most_three_builds() {
    let call = |round: u32| Call {
        input: SPACING * u64::from(1 + round % 4) + u64::from(round % 3) * 4,
        divisor: round + 1,
        threads: 32 << (round % 5),
        ..PLAIN
    };
    let codes: HashSet<Code> =
        builds(&stored(pairs), &gpu(), (0..200).map(call)).into_iter().map(|it| it.code).collect();
    assert!((2..=3).contains(&codes.len()), "{}", codes.len());
}

#[test]
fn a_value_that_settles_earns_its_build() {
    let long = Call { divisor: 777, blocks: u32::MAX >> 1, threads: 1024, ..PLAIN };
    let builds = builds(&stored(pairs), &gpu(), [Call { divisor: 3, ..long }].into_iter().chain([long; 4]));
    assert!(!holds(&builds[1], "777u") && holds(&builds[4], "777u"));
}

#[test]
fn blocks_are_merged_only_into_groups_that_divide_a_small_grid() {
    for (blocks, merged) in [(4096, 16), (4095, 15), (4099, 1), (64, 1), (1 << 23, 1)] {
        let geometry = builds(&stored(pairs), &vector_cpu(), [Call { blocks, ..PLAIN }])[0].geometry;
        let range = geometry.nd_range([blocks, 1, 1], [256, 1, 1]);
        assert_eq!((range.global[0], range.local[0]), (blocks as usize * 256, merged * 256));
    }
}

#[test]
fn only_rows_that_each_thread_looks_up_are_walked_by_scalar_code() {
    for (row, is_scalar) in [(Query::ThreadIndex, true), (Query::BlockIndex, false)] {
        let code = stored(|b, [out, input, end]| {
            let row = b.emit(Op::Query(row, 0), Type::I32, &[]);
            let pointer = element(b, input, row);
            let start = b.load(Type::I32, pointer);
            b.repeat(&[start], |b, state| {
                let pointer = element(b, input, state[0]);
                let (value, next) = (b.load(Type::I32, pointer), b.binary_with(Binary::Add, state[0], 1));
                b.store(out, value);
                (b.compare(Compare::ULt, next, end), vec![next])
            });
        });
        assert_eq!(holds(&builds(&code, &vector_cpu(), [PLAIN])[0], "vec_type_hint"), is_scalar);
        assert!(!holds(&builds(&code, &gpu(), [PLAIN])[0], "vec_type_hint"));
    }
}

#[test]
fn a_grid_that_leaves_the_gpu_room_may_take_all_its_registers() {
    let code = stored(|b, [out, input, stride]| {
        let mut index = stride;
        for _ in 0..8 {
            let pointer = element(b, input, index);
            index = b.load(Type::I32, pointer);
        }
        b.store(out, index);
    });
    for (blocks, threads, options) in
        [(200, 128, "-cl-nv-maxrregcount=255"), (201, 128, ""), (100, 512, "-cl-nv-maxrregcount=128"), (101, 512, "")]
    {
        assert_eq!(builds(&code, &gpu(), [Call { blocks, threads, ..PLAIN }])[0].options, options);
    }
}

#[test]
fn nothing_is_built_into_a_huge_kernel() {
    for (padding, is_specialised) in [(0, true), (120_000, false)] {
        let code = stored(|b, params @ [.., divisor]| {
            pairs(b, params);
            (0..padding).for_each(|_| _ = b.binary(Binary::Mul, divisor, divisor));
        });
        assert_eq!(holds(&builds(&code, &gpu(), [PLAIN])[0], "12345"), is_specialised);
    }
}
