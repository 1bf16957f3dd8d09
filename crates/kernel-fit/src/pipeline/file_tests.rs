//! Each file in tests/passes/ runs one pass, whose name is the file's up to the first dot. It holds settings as
//! comments, a module, the line [`DIVIDER`], and what the pass makes of the module. `UPDATE=1` writes that part anew.
//!
//! | Setting | Values |
//! |---|---|
//! | `; target: NAME` | `intel`, `mesa`, `pocl`, `nvidia`, `turing`, `zink`, `xe` (Iris Xe), or by default a GPU with no optional ability |
//! | `; block: X Y Z` | The launch's block, if it is known |
//! | `; lanes: N` | The kernel has loops over its threads already, with so many in each iteration |
//! | `; bounds: THREADS BLOCKS` | The kernel's `__launch_bounds__` |
//! | `; facts: NAME…` | `small-grid`, `fast-math`, `recursive`, `spills`, `integer-pointers`, `host-pointers`, `fixed-shared`, `misaligned` (to 2 bytes, through the first parameter), `counted`, `checked`, `bounds-checked` |
//! | `; parameters: FACT…` | For each: `unknown`, `small`, `round`, a number, `array` (small, aligned, disjoint), `safe`, `table` (constant bytes 1, 2, 3…), or `descriptor` (16 bytes, whose first word is 7) |

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use formats::bundle::{Code, Kernel, Needs, Parameter, SegmentKind};
use formats::check_log::Checks;
use kernel_ir::{Math, Module, Space, Type, verify};
use opencl_devices::quirks::{Affected, Quirks};
use opencl_devices::{Clock, Cpu, Division, InexactMath, SharedMemory, SubGroups, Target};

use super::{Hook, PASSES, Unit};
use crate::Instrument;
use crate::analysis::ParameterSet;
use crate::specialise::{Constants, Descriptor, Fact, Facts, Misalignment, Pointer};

const DIVIDER: &str = "; ---- becomes ----\n";

struct File {
    path: PathBuf,
    input: String,
    expected: String,
}

impl File {
    fn all() -> Vec<Self> {
        let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes")).unwrap();
        let read = |path: PathBuf| {
            let text = fs::read_to_string(&path).unwrap();
            let (input, expected) = text.split_once(DIVIDER).unwrap_or((&text, ""));
            Self { input: input.into(), expected: expected.into(), path }
        };
        folder.map(|entry| read(entry.unwrap().path())).collect()
    }

    fn pass(&self) -> &str {
        self.path.file_prefix().unwrap().to_str().unwrap()
    }

    fn setting(&self, name: &str) -> Vec<&str> {
        let values =
            self.input.lines().filter_map(|line| line.strip_prefix("; ")?.strip_prefix(name)?.strip_prefix(':'));
        values.flat_map(str::split_whitespace).collect()
    }

    fn target(&self) -> Target {
        let plain = Target { fp64: true, compute_units: 2, shared: SharedMemory::of(32 << 10), ..Target::default() };
        let with = |drivers: &[Affected]| Target {
            quirks: Quirks::of(drivers, [0, 0]),
            division: Division::Exact,
            fused_multiply_add: true,
            ..plain.clone()
        };
        let cpu = |drivers, lanes, has_scalar_code| {
            let cpu = Some(Cpu { lanes, has_scalar_code, largest_work_group: 4096 });
            Target { is_cpu: true, cpu, ..with(drivers) }
        };
        match self.setting("target")[..] {
            [] => plain,
            ["intel"] => Target {
                sub_groups: SubGroups { sizes: vec![8, 16, 32, 64], are_non_uniform: false },
                ..cpu(&[Affected::IntelCpu], 8, true)
            },
            ["mesa"] => Target {
                clock: Clock::Wrapping,
                fused_multiply_add: false,
                inlines_calls: true,
                inexact_math: InexactMath { single: &[Math::Exp2], double: &[] },
                ..cpu(&[Affected::Mesa, Affected::Llvmpipe], 8, false)
            },
            ["pocl"] => cpu(&[Affected::Pocl, Affected::PoclCpu], 1, true),
            ["nvidia"] => Target { ptx: Some(90), packs_arguments: true, ..with(&[Affected::Nvidia]) },
            ["turing"] => Target { ptx: Some(75), ..with(&[Affected::Nvidia]) },
            ["zink"] => Target {
                sub_groups: SubGroups { sizes: vec![64], are_non_uniform: true },
                ..with(&[Affected::Mesa, Affected::MesaGpu, Affected::Zink])
            },
            ["zink-on-nvidia"] => with(&[Affected::ZinkOnNvidia]),
            ["xe"] => Target { fp64: false, work_group_limit: Some(512), ..with(&[Affected::IntelGpu]) },
            _ => panic!("{}: unknown target", self.path.display()),
        }
    }

    fn facts(&self) -> Facts {
        let (named, parameters) = (self.setting("facts"), self.setting("parameters"));
        let fact = |word: &&str| match *word {
            "unknown" | "table" | "descriptor" => Fact::Unknown,
            "small" => Fact::Small,
            "round" => Fact::Round,
            "array" => Fact::Pointer(Pointer { is_aligned: true, is_small: true, ..Pointer::default() }),
            "safe" => Fact::Pointer(Pointer { is_safe: true, ..Pointer::default() }),
            number => Fact::Exactly(number.parse().unwrap()),
        };
        Facts {
            block: Vec::from_iter(self.setting("block").iter().map(|size| size.parse().unwrap())).try_into().ok(),
            stack_size: 1024,
            integer_pointers: named.contains(&"integer-pointers"),
            host_pointers: named.contains(&"host-pointers"),
            fixed_shared: named.contains(&"fixed-shared").then_some(1024),
            instrument: named.iter().find_map(|name| match *name {
                "counted" => Some(Instrument::Count),
                "checked" => Some(Instrument::Check(Checks::all())),
                "bounds-checked" => Some(Instrument::Check(Checks::empty())),
                _ => None,
            }),
            misalignment: named
                .contains(&"misaligned")
                .then_some(Misalignment { pointers: ParameterSet::of(0), alignment: 2 }),
            spills: named.contains(&"spills"),
            is_small_grid: named.contains(&"small-grid"),
            constants: parameters.contains(&"table").then(|| Constants((1..=64).collect())),
            descriptors: Vec::from_iter(
                parameters
                    .iter()
                    .position(|&it| it == "descriptor")
                    .map(|index| (index, Descriptor { bytes: 16, words: [(0, 7)].into() }.into())),
            ),
            parameters: parameters.iter().map(fact).collect(),
            ..Facts::default()
        }
    }

    fn manifest(&self, module: &Module) -> Kernel<'static> {
        let (named, facts, kernel) = (self.setting("facts"), self.setting("parameters"), module.kernel());
        let parameter = |(index, &param): (usize, _)| match kernel[param] {
            _ if facts.get(index) == Some(&"table") => Parameter::Segment(SegmentKind::Constant),
            kernel_ir::Inst { ty: Type::Ptr(Space::Global), .. } => Parameter::Pointer { offset: 8 * index as u32 },
            kernel_ir::Inst { ty: Type::Ptr(Space::Shared), .. } => Parameter::DynamicShared,
            kernel_ir::Inst { ty, .. } => Parameter::Value { offset: 8 * index as u32, size: ty.bytes() },
        };
        let bound = |at: usize| self.setting("bounds").get(at).map(|it| it.parse().unwrap());
        Kernel {
            name: "kernel",
            arguments: Vec::new(),
            parameters: kernel.params().iter().enumerate().map(parameter).collect(),
            static_shared: 0,
            private_bytes: 0,
            max_threads: bound(0),
            min_blocks: bound(1),
            needs: if named.contains(&"recursive") { Needs::STACK } else { Needs::empty() },
            is_fast_math: named.contains(&"fast-math"),
            code: Code::Format1(&[]),
        }
    }

    fn run(&self, hook: Hook) -> Result<String, Box<dyn std::error::Error>> {
        let pass = PASSES.iter().find(|pass| pass.name() == self.pass()).ok_or("no pass has this name")?;
        let module: Module = self.input.parse()?;
        verify::check(&module)?;
        let (kernel, target, facts) = (self.manifest(&module), self.target(), self.facts());
        let mut unit = Unit::new(module, &kernel, 32, &target, &facts);
        if let [lanes] = self.setting("lanes")[..] {
            unit.geometry.work_group = Some([lanes.parse()?, 1, 1]);
        }
        super::run(&mut unit, &[*pass], &Hook { verifies: true, ..hook })?;

        let mut text = String::new();
        if unit.geometry.work_group != facts.block {
            writeln!(text, "; {:?}", unit.geometry)?;
        }
        unit.warps.iter().try_for_each(|choice| writeln!(text, "; {:?}: {}", choice.tier, choice.reason))?;
        unit.register_limit.iter().try_for_each(|limit| writeln!(text, "; at most {limit} registers"))?;
        Ok(text + &unit.module.to_string())
    }
}

#[test]
fn each_pass_gives_what_its_files_expect() {
    let mut failures = String::new();
    for file in File::all() {
        let failure = match file.run(Hook::from_environment()) {
            Ok(result) if result == file.expected => continue,
            Ok(result) if env::var_os("UPDATE").is_some() => {
                fs::write(&file.path, [&file.input, DIVIDER, &result].concat()).unwrap();
                continue;
            }
            Ok(result) => diffy::create_patch(&file.expected, &result).to_string(),
            Err(error) => error.to_string(),
        };
        writeln!(failures, "{}: {failure}", file.path.display()).unwrap();
    }
    assert!(failures.is_empty(), "{failures}If the results are right, UPDATE=1 writes them.");
}

#[test]
fn each_pass_has_a_file_that_fails_without_it() {
    let files = File::all();
    let is_missed = |name| {
        let skipping = |file: &File| file.run(Hook { skipped: vec![name], ..Hook::default() });
        files.iter().any(|file| file.pass() == name && skipping(file).is_ok_and(|result| result != file.expected))
    };
    let untested = Vec::from_iter(PASSES.iter().map(|pass| pass.name()).filter(|&name| !is_missed(name)));
    assert!(untested.is_empty(), "{untested:?}");
}

#[test]
fn hundreds_of_barriers_without_loops_run_as_scalar_code() {
    for (barriers, is_scalar) in [(100, false), (1000, true)] {
        let input =
            format!("; target: intel\nfunction k\nentry(out: global*):\n{}  return\n", "  barrier\n".repeat(barriers));
        let file = File { path: "barrier-loops.ir".into(), input, expected: String::new() };
        assert_eq!(file.run(Hook::default()).unwrap().starts_with("scalar"), is_scalar);
    }
}
