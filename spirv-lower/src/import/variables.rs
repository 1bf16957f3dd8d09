//! Gives every variable a place, in a segment or in shared memory, and every function whose address is taken a number.

use std::hash::BuildHasher;

use formats::bundle::{Chunk, Relocation, Segment, SegmentKind, Variable};
use kernel_ir::Layout;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Result, is_address_taken};
use crate::error::{Refusal, demangle};
use crate::llvm::{DataLayout, Kind, Module, Opcode, Shape, Value};
use crate::prepare::variables::MANAGED_SUFFIX;
use kernel_ir::Symbol;

/// Even, since C++ marks a pointer to a virtual member function with the lowest bit.
const FUNCTION_SPACING: u64 = 16;
/// `kFirstKernel` of include/cuda/detail/launch_queue.h.
const FIRST_KERNEL: u64 = 0x4b45 << 48;
/// A shorter run of zeros in an initialiser is stored rather than skipped.
const MAX_STORED_GAP: u64 = 64;
/// Atomics on bytes work on the word around them.
const MIN_ALIGN: u32 = 4;

#[derive(Default)]
pub struct Variables {
    /// The `__shared__` variables, as `Symbol::SharedVariable` numbers them.
    pub shared: Vec<Layout>,
    images: [Image; 3],
    exported: Vec<(String, SegmentKind, u64, u64)>,
}

#[derive(Default)]
struct Image {
    size: u64,
    align: u32,
    chunks: Vec<(u64, Vec<u8>)>,
    relocations: Vec<Relocation>,
}

impl Variables {
    pub fn manifest(&self) -> (Vec<Variable<'_>>, [Segment<'_>; 3]) {
        let mut variables: Vec<_> = self
            .exported
            .iter()
            .map(|(name, segment, offset, size)| Variable { name, segment: *segment, offset: *offset, size: *size })
            .collect();
        variables.sort_by_key(|variable| variable.name);
        let segments = self.images.each_ref().map(|image| Segment {
            size: image.size.next_multiple_of(MIN_ALIGN.into()),
            align: image.align.max(MIN_ALIGN),
            chunks: image.chunks.iter().map(|(offset, bytes)| Chunk { offset: *offset, bytes }).collect(),
            relocations: image.relocations.clone(),
        });
        (variables, segments)
    }
}

impl Image {
    /// Offsets only grow.
    fn write(&mut self, offset: u64, bytes: &[u8]) {
        match self.chunks.last_mut() {
            _ if bytes.iter().all(|&byte| byte == 0) => {}
            Some((start, chunk)) if offset <= *start + chunk.len() as u64 + MAX_STORED_GAP => {
                chunk.resize((offset - *start) as usize, 0);
                chunk.extend(bytes);
            }
            _ => self.chunks.push((offset, bytes.to_vec())),
        }
    }
}

/// Places variables as they are reached.
pub struct Placer<'m> {
    layout: DataLayout<'m>,
    variables: Variables,
    places: FxHashMap<Value<'m>, (Symbol, u64)>,
    /// In the order of placing, whose initialisers are written last, since they may reach more variables.
    initialised: Vec<(Value<'m>, SegmentKind, u64)>,
    functions: Vec<Value<'m>>,
    /// In the bundle's order.
    kernel_names: Vec<String>,
    /// Differs between modules, so that a call through another module's pointer traps, and reaches no wrong function.
    first_function: u64,
}

impl<'m> Placer<'m> {
    pub fn new(module: &'m Module) -> Self {
        let functions = module.definitions().filter(|&it| !it.is_kernel() && is_address_taken(it)).collect();
        let (variables, places, initialised) = Default::default();
        let names: Vec<String> = module.definitions().map(Value::name).collect();
        let first_function = (FxBuildHasher.hash_one(names) >> 40 | 1) << 20;
        let mut kernel_names = Vec::from_iter(module.definitions().filter(|it| it.is_kernel()).map(Value::name));
        kernel_names.sort();
        Self { layout: module.data_layout(), variables, places, initialised, functions, kernel_names, first_function }
    }

    pub fn place_exported(&mut self, module: &'m Module) -> Result<()> {
        for variable in module.variables().filter(|it| !it.is_local() && !it.is_declaration()) {
            if let (Symbol::Segment(index), offset) = self.place(variable)? {
                let segment = SegmentKind::ALL[index as usize];
                let name = variable.name();
                let name = name.strip_suffix(MANAGED_SUFFIX).unwrap_or(&name).to_owned();
                self.variables.exported.push((name, segment, offset, self.layout.size(variable.value_type())));
            }
        }
        Ok(())
    }

    /// The variable's address, as a base and an offset.
    pub fn place(&mut self, variable: Value<'m>) -> Result<(Symbol, u64)> {
        if let Some(&place) = self.places.get(&variable) {
            return Ok(place);
        }
        let place = match (variable.is_shared(), variable.is_declaration()) {
            (true, true) => (Symbol::DynamicShared, 0),
            (true, false) => {
                let (size, align) = self.measure(variable);
                self.variables.shared.push(Layout::new(size.min(1 << 30) as u32, align));
                (Symbol::SharedVariable(self.variables.shared.len() as u32 - 1), 0)
            }
            (false, true) => {
                let name = variable.name();
                let name = demangle(name.strip_suffix(MANAGED_SUFFIX).unwrap_or(&name));
                let hint = "if another file defines it, compile and link with -fgpu-rdc";
                return Err(Refusal::new(format!("undefined device variable '{name}'; {hint}")));
            }
            (false, false) => self.place_in_segment(variable),
        };
        self.places.insert(variable, place);
        Ok(place)
    }

    fn measure(&self, variable: Value) -> (u64, u32) {
        let ty = variable.value_type();
        (self.layout.size(ty), variable.align().max(self.layout.align(ty)).max(MIN_ALIGN))
    }

    fn place_in_segment(&mut self, variable: Value<'m>) -> (Symbol, u64) {
        let segment = match variable.name().ends_with(MANAGED_SUFFIX) {
            true => SegmentKind::Managed,
            false if variable.is_read_only() => SegmentKind::Constant,
            false => SegmentKind::Global,
        };
        let (size, align) = self.measure(variable);
        // Programs read arrays as wider vectors, since a GPU's runtime aligns each variable generously.
        let align = align.max(if size >= 16 { 16 } else { 1 });
        let image = &mut self.variables.images[segment as usize];
        let offset = image.size.next_multiple_of(align.into());
        (image.size, image.align) = (offset + size.max(1), image.align.max(align));
        self.initialised.push((variable, segment, offset));
        (Symbol::Segment(segment as u32), offset)
    }

    /// Each function that a pointer may lead to, with its number.
    pub fn addressed_functions(&self) -> Vec<(Value<'m>, u64)> {
        self.functions.iter().copied().zip((0..).map(|index| self.first_function + index * FUNCTION_SPACING)).collect()
    }

    /// A function without a body, such as the filler for a pure virtual one, gets a number that no call accepts.
    pub fn function_address(&self, function: Value<'m>) -> u64 {
        if let Ok(index) = self.kernel_names.binary_search(&function.name()) {
            return FIRST_KERNEL + index as u64;
        }
        let index = self.functions.iter().position(|&it| it == function).unwrap_or(self.functions.len());
        self.first_function + index as u64 * FUNCTION_SPACING
    }

    pub fn finish(&mut self) -> Result<Variables> {
        let mut done = 0;
        while let Some(&(variable, segment, offset)) = self.initialised.get(done) {
            let name = || demangle(&variable.name());
            self.write(variable.initialiser().expect("a definition"), segment, offset)
                .map_err(|refusal| Refusal::new(format!("in the initialiser of '{}': {}", name(), refusal.reason)))?;
            done += 1;
        }
        Ok(std::mem::take(&mut self.variables))
    }

    fn write(&mut self, constant: Value<'m>, segment: SegmentKind, offset: u64) -> Result<()> {
        let ty = constant.ty();
        let bytes = match (constant.kind(), ty.shape()) {
            (
                Kind::LLVMConstantAggregateZeroValueKind | Kind::LLVMUndefValueValueKind | Kind::LLVMPoisonValueKind,
                _,
            ) => {
                return Ok(());
            }
            (Kind::LLVMConstantDataArrayValueKind, _) => constant.raw_data(),
            (_, Shape::Struct | Shape::Array(..) | Shape::Vector(..)) => {
                return (0..ty.member_count()).try_for_each(|index| {
                    self.write(constant.element(index), segment, offset + self.layout.member_offset(ty, index))
                });
            }
            (Kind::LLVMConstantIntValueKind | Kind::LLVMConstantFPValueKind, _) => {
                let bits = self.layout.bits(ty);
                constant.words(bits).into_iter().flat_map(u64::to_le_bytes).take(bits.div_ceil(8) as usize).collect()
            }
            _ => match self.evaluate(constant)? {
                (None, number) => number.to_le_bytes()[..self.layout.size(ty).min(8) as usize].to_vec(),
                (Some(target), addend) => {
                    self.variables.images[segment as usize].relocations.push(Relocation { offset, target, addend });
                    return Ok(());
                }
            },
        };
        self.variables.images[segment as usize].write(offset, &bytes);
        Ok(())
    }

    /// An address: a number, beyond the start of a segment if one is given.
    fn evaluate(&mut self, constant: Value<'m>) -> Result<(Option<SegmentKind>, i64)> {
        let constant = constant.stripped();
        match (constant.kind(), constant.opcode()) {
            (Kind::LLVMConstantPointerNullValueKind, _) => Ok((None, 0)),
            (Kind::LLVMFunctionValueKind, _) => Ok((None, self.function_address(constant) as i64)),
            (Kind::LLVMConstantIntValueKind, _) if let Some(number) = constant.as_i64() => Ok((None, number)),
            (Kind::LLVMGlobalVariableValueKind, _) => match self.place(constant)? {
                (Symbol::Segment(index), offset) => Ok((Some(SegmentKind::ALL[index as usize]), offset as i64)),
                _ => Err(Refusal::new("the address of a __shared__ variable is not a constant")),
            },
            (_, Some(Opcode::LLVMPtrToInt | Opcode::LLVMIntToPtr)) => self.evaluate(constant.operand(0)),
            (_, Some(Opcode::LLVMAdd)) if let Some(step) = constant.operand(1).as_i64() => {
                self.evaluate(constant.operand(0)).map(|(segment, base)| (segment, base.wrapping_add(step)))
            }
            (_, Some(Opcode::LLVMGetElementPtr))
                if let (step, indices) = super::memory::decompose(self.layout, constant)
                    && indices.is_empty() =>
            {
                self.evaluate(constant.operand(0)).map(|(segment, base)| (segment, base.wrapping_add(step)))
            }
            _ => Err(super::function::unsupported(constant)),
        }
    }
}
