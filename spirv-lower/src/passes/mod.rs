//! The passes on kernel-ir, which remove what OpenCL lacks.

mod arguments;
pub mod atomics;
mod call_graph;
mod contract;
mod exits;
mod pointer_facts;
mod recursion;
mod spaces;
mod symbols;
mod synchronisation;

use formats::bundle::{self, Code, Needs, Parameter};
use kernel_ir::{Cast, Function, Layout, Locations, Module, Op, ParameterInfo, Type, Value};
use rustc_hash::FxHashMap;

use crate::error::{Error, Refusal};
use crate::program::{Kernel, Program};

/// One kernel on its way through the passes.
struct Unit<'p> {
    program: &'p Program,
    kernel: &'p Kernel,
    module: Module,
    /// One for each parameter of the entry point.
    parameters: Vec<Parameter>,
    arenas: spaces::Arenas,
}

type Pass = fn(&mut Unit) -> Result<(), Refusal>;

const KERNEL_PASSES: [(&str, Pass); 7] = [
    // First, so that pointers in struct arguments are known to be global.
    ("arguments", arguments::run),
    ("spaces", spaces::run),
    // These two look at the space of an access.
    ("atomics", atomics::run),
    ("synchronisation", synchronisation::run),
    // After every pass that may ask for a symbol.
    ("symbols", symbols::run),
    ("contract", contract::run),
    ("pointer facts", pointer_facts::run),
];

/// The passes that serve all kernels at once.
pub fn run_on_program(program: &mut Program) {
    // Recursion adds a way to end a thread.
    recursion::run(program);
    exits::run(program);
}

pub fn run_on_kernel(program: &Program, kernel: &Kernel) -> Result<Lowered, Error> {
    let module = with_own_locations(call_graph::extract(&program.functions, kernel.function), &program.locations);
    let mut unit = Unit { program, kernel, module, parameters: Vec::new(), arenas: Default::default() };
    dump("import", || unit.module.to_string());
    for (name, pass) in KERNEL_PASSES {
        pass(&mut unit).map_err(|it| Error::Refused(Refusal { kernel: Some(kernel.name.clone()), ..it }))?;
        dump(name, || unit.module.to_string());
    }
    kernel_ir::verify::check_lowered(&unit.module).map_err(Error::Bug)?;
    Ok(Lowered::new(unit))
}

/// A kernel is stored by itself, so it takes along only the locations that it has.
fn with_own_locations(mut functions: Vec<Function>, all: &Locations) -> Module {
    let (mut locations, mut copies) = (Locations::default(), FxHashMap::default());
    for location in functions.iter_mut().flat_map(|it| &mut it.values).filter_map(|inst| inst.location.as_mut()) {
        *location = *copies.entry(*location).or_insert_with(|| locations.import(all, *location));
    }
    Module { functions, locations, ..Module::default() }
}

/// `HIPSPV_DUMP=all`, or the name of a stage, prints the code after it.
pub fn dump(stage: &str, text: impl FnOnce() -> String) {
    if std::env::var_os("HIPSPV_DUMP").is_some_and(|wanted| wanted == "all" || wanted == stage) {
        eprintln!("; after {stage}\n{}", text());
    }
}

impl Unit<'_> {
    fn add_parameter(&mut self, parameter: Parameter, ty: Type, info: ParameterInfo) -> Value {
        self.parameters.push(parameter);
        self.module.parameters.push(info);
        self.module.kernel_mut().add_param(kernel_ir::BlockId::ENTRY, ty)
    }

    fn simplify(&mut self) {
        self.module.functions.iter_mut().for_each(kernel_ir::simplify::run);
        self.module.functions = call_graph::extract(&self.module.functions, kernel_ir::FunctionId::KERNEL);
    }
}

pub struct Lowered {
    code: Code<'static>,
    parameters: Vec<Parameter>,
    static_shared: u32,
    private_bytes: u32,
    needs: Needs,
}

impl Lowered {
    fn new(Unit { module, parameters, .. }: Unit) -> Self {
        let total =
            |layouts: &mut dyn Iterator<Item = Layout>| layouts.fold(0_u32, |sum, it| sum.saturating_add(it.size));
        let mut allocas =
            module.instructions().filter_map(|it| if let Op::Alloca(it) = it.op { Some(it) } else { None });
        Self {
            code: kernel_emit::stored::store(&module),
            parameters,
            static_shared: total(&mut module.shared.iter().copied()),
            private_bytes: total(&mut allocas),
            needs: needs(&module),
        }
    }

    pub fn manifest(self, kernel: &Kernel) -> bundle::Kernel<'_> {
        bundle::Kernel {
            name: &kernel.name,
            arguments: kernel
                .arguments
                .iter()
                .map(|it| bundle::Argument { size: it.size, offset: it.offset })
                .collect(),
            parameters: self.parameters,
            static_shared: self.static_shared,
            private_bytes: self.private_bytes,
            max_threads: kernel.max_threads,
            min_blocks: kernel.min_blocks,
            needs: self.needs,
            is_fast_math: kernel.is_fast_math,
            code: self.code,
        }
    }
}

fn needs(module: &Module) -> Needs {
    let mut needs = Needs::empty();
    for function in &module.functions {
        let used = function.block_ids().flat_map(|block| function.uses_in(block));
        if used.chain(function.body()).chain(function.params().iter().copied()).any(|it| function[it].ty == Type::F64) {
            needs |= Needs::FP64;
        }
        for value in function.body() {
            needs |= match function[value].op {
                Op::Barrier => Needs::BARRIERS,
                Op::Warp(_) | Op::Matrix(_) => Needs::WARPS,
                Op::Cast(Cast::IntToPtr) => Needs::INDIRECT_POINTERS,
                Op::Stack => Needs::STACK,
                _ => Needs::empty(),
            };
        }
    }
    needs
}
