//! Translates optimised LLVM IR to kernel-ir, starting from the kernels, so that only what they reach can be refused.
//!
//! Every LLVM value becomes a list of scalar *parts*: the lanes of a vector, the members of a struct, the limbs of a
//! wide integer. That one rule legalises all types. Pointers all become flat, whatever space clang gave them.

mod arithmetic;
mod atomics;
mod calls;
mod casts;
mod dynamic_allocas;
mod float;
mod function;
mod int;
mod int_intrinsics;
mod math_intrinsics;
mod memory;
mod parts;
mod primitives;
mod printf;
mod transfers;
mod variables;

use kernel_ir::{FunctionId, Location, Locations, Scope};
use rustc_hash::FxHashMap;

pub use memory::Access;
pub use transfers::{Source, Transfer};
pub use variables::Variables;

use crate::Options;
use crate::error::{Error, Refusal, demangle};
use crate::llvm::{self, DataLayout, Module, Opcode, Place};
use crate::prepare::library;
use crate::program::{Argument, Kernel, Program};

type Result<T> = std::result::Result<T, Refusal>;

/// What the translations of all functions share.
struct Importer<'m> {
    /// Those of `library::HOOKS` that were linked.
    hooks: Vec<llvm::Value<'m>>,
    layout: DataLayout<'m>,
    warp_size: u32,
    /// By LLVM's number for them. `None` binds only the optimiser.
    scopes: FxHashMap<u32, Option<Scope>>,
    /// By `FunctionId`; those past the translated ones are still to do.
    reached: Vec<Reached<'m>>,
    ids: FxHashMap<llvm::Value<'m>, FunctionId>,
    variables: variables::Placer<'m>,
    locations: Locations,
    known_locations: FxHashMap<llvm::DebugLocation<'m>, Option<Location>>,
}

struct Reached<'m> {
    function: llvm::Value<'m>,
    /// The first call that led here, and the function that holds it.
    via: Option<(llvm::Value<'m>, FunctionId)>,
}

pub fn run(module: &Module, options: &Options) -> std::result::Result<Program, Error> {
    let mut importer = Importer {
        hooks: library::HOOKS.into_iter().filter_map(|name| module.function(name)).collect(),
        layout: module.data_layout(),
        warp_size: options.warp_size,
        scopes: atomics::scopes(module),
        reached: Vec::new(),
        ids: FxHashMap::default(),
        variables: variables::Placer::new(module),
        locations: Locations::default(),
        known_locations: FxHashMap::default(),
    };
    importer.program(module).map_err(Error::Refused)
}

impl<'m> Importer<'m> {
    fn program(&mut self, module: &'m Module) -> Result<Program> {
        self.variables.place_exported(module)?;
        let stack_overflow = self.reach(self.hook(library::STACK_OVERFLOW), None);
        let entry_points: Vec<_> = module.definitions().filter(|function| function.is_kernel()).collect();
        let kernels = entry_points.into_iter().map(|function| self.kernel(function)).collect::<Result<_>>()?;

        let mut functions = Vec::new();
        while functions.len() < self.reached.len() {
            let id = FunctionId(functions.len() as u32);
            functions.push(function::translate(self, id).map_err(|refusal| self.with_call_chain(refusal, id))?);
        }
        let locations = std::mem::take(&mut self.locations);
        Ok(Program { functions, kernels, variables: self.variables.finish()?, locations, stack_overflow })
    }

    /// A place that has no line, as where LLVM merged two, stands for the call that it was inlined from.
    fn location(&mut self, place: llvm::DebugLocation<'m>) -> Option<Location> {
        if let Some(&known) = self.known_locations.get(&place) {
            return known;
        }
        let call = place.inlined_at().and_then(|call| self.location(call));
        let own = place.source().filter(|it| it.line > 0).map(|it| self.locations.intern(&it.file, it.line, call));
        *self.known_locations.entry(place).or_insert(own.or(call))
    }

    fn hook(&self, name: &str) -> llvm::Value<'m> {
        *self.hooks.iter().find(|hook| hook.name() == name).expect("the device library defines every hook")
    }

    fn reach(&mut self, function: llvm::Value<'m>, via: Option<(llvm::Value<'m>, FunctionId)>) -> FunctionId {
        *self.ids.entry(function).or_insert_with(|| {
            self.reached.push(Reached { function, via });
            FunctionId(self.reached.len() as u32 - 1)
        })
    }

    fn with_call_chain(&self, mut refusal: Refusal, mut id: FunctionId) -> Refusal {
        while let Some((call, caller)) = self.reached[id.index()].via {
            refusal.trace.extend(call.trace());
            id = caller;
        }
        refusal.kernel = Some(self.reached[id.index()].function.name());
        refusal
    }

    fn kernel(&mut self, function: llvm::Value<'m>) -> Result<Kernel> {
        let name = function.name();
        if takes_long_double(&demangle(&name)) {
            let reason = "a kernel cannot take a long double, which has 16 bytes on the host and 8 on the device";
            return Err(Refusal {
                reason: reason.into(),
                trace: Vec::from_iter(function.location()),
                kernel: Some(name),
            });
        }
        let mut end = 0_u32;
        let describe = |(index, param): (usize, llvm::Value)| {
            let place = Place::Param(index);
            let (size, align) = match function.type_attribute(place, "byref") {
                Some(ty) => (self.layout.size(ty), function.align_attribute(place).unwrap_or(self.layout.align(ty))),
                None => (self.layout.size(param.ty()), self.layout.size(param.ty()).next_power_of_two() as u32),
            };
            let offset = end.next_multiple_of(align);
            end = offset + size as u32;
            let no_alias = function.has_attribute(place, "noalias") && !function.has_attribute(place, "byref");
            Argument { offset, size: size as u32, align, no_alias }
        };
        let arguments = function.params().enumerate().map(describe).collect();
        // As `__launch_bounds__` packs them.
        let bounds = function.metadata_number("max_work_group_size").map(|bounds| bounds as u32);
        let max_threads = bounds.map(|bounds| bounds & 0xff_ffff);
        let min_blocks = bounds.map(|bounds| bounds >> 24).filter(|&blocks| blocks > 0);
        let is_fast_math = function.body().any(|inst| inst.fast_math().contains(llvm::FastMath::APPROXIMATE));
        Ok(Kernel { name, function: self.reach(function, None), arguments, max_threads, min_blocks, is_fast_math })
    }
}

/// The IR calls it a double; only the signature still knows.
fn takes_long_double(signature: &str) -> bool {
    ["(long double,", "(long double)", " long double)"].iter().any(|text| signature.contains(text))
        || signature.rsplit_once('>').map_or(signature, |(_, rest)| rest).contains(", long double,")
}

/// Whether a function is used other than by calling it.
fn is_address_taken(function: llvm::Value) -> bool {
    let only_calls = |user: llvm::Value| user.is(Opcode::LLVMCall) && user.arguments().all(|it| it != function);
    !function.users().into_iter().all(only_calls)
}
