//! Writing a module: its sections, and what its functions share.

mod function;
mod instruction;
mod types;

use kernel_ir::{FunctionId, Module, Op, Query, Space, Type};
use rspirv::spirv::{
    AddressingModel, Capability, Decoration, ExecutionMode, ExecutionModel, FunctionControl, LinkageType, MAGIC_NUMBER,
    MemoryModel, Op as Opcode, StorageClass,
};
use rustc_hash::FxHashMap;

use crate::spirv::Line;
use crate::spirv::encoding::{EXTENDED_SET, QUERIES, encode, encode_import};
use function::FunctionWriter;
use types::TypeKey;

type Id = u32;

const VERSION_1_0: u32 = 0x0001_0000;
const VERSION_1_1: u32 = 0x0001_0100;
const VERSION_1_3: u32 = 0x0001_0300;

/// The module must pass [`kernel_ir::verify::check_lowered`], and hold no inline PTX. Unreachable blocks are left out.
pub fn write(module: &Module) -> Vec<u32> {
    write_with_lines(module).0
}

pub fn write_with_lines(module: &Module) -> (Vec<u32>, Vec<Line>) {
    let mut writer = Writer {
        states_float_modes: module.states_float_modes,
        most_alignment: module.most_alignment,
        ..Writer::default()
    };
    [Capability::Addresses, Capability::Kernel].into_iter().for_each(|capability| writer.require(capability));
    writer.extended_set = writer.fresh_id();
    writer.functions = module.functions.iter().map(|_| writer.fresh_id()).collect();
    for &layout in &module.shared {
        let memory = writer.memory_type(layout);
        let variable = writer.global_variable(StorageClass::Workgroup, memory);
        writer.decorate(variable, Decoration::Alignment, &[layout.align]);
        writer.shared.push(variable);
    }
    for index in 0..module.functions.len() {
        FunctionWriter::write(&mut writer, module, FunctionId(index as u32));
    }
    let (lines, code_size) = (std::mem::take(&mut writer.lines), writer.definitions.0.len());
    let words = writer.finish(module);
    let start = (words.len() - code_size) as u32;
    (words, lines.into_iter().map(|(word, location)| (start + word, location)).collect())
}

#[derive(Default)]
struct Section(Vec<u32>);

impl Section {
    /// Appends an instruction whose operands are the parts, joined.
    fn push(&mut self, opcode: Opcode, parts: &[&[u32]]) {
        let length = 1 + parts.iter().map(|part| part.len() as u32).sum::<u32>();
        self.0.push(length << 16 | opcode as u32);
        parts.iter().for_each(|part| self.0.extend_from_slice(part));
    }
}

/// A literal string. Expression templates make names longer than an instruction can be, so those are cut.
fn string(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes()[..text.floor_char_boundary(1 << 16)].to_vec();
    bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

#[derive(Default)]
struct Writer {
    states_float_modes: bool,
    most_alignment: Option<u32>,
    last_id: Id,
    capabilities: Vec<Capability>,
    extensions: Vec<&'static str>,
    names: Section,
    annotations: Section,
    /// Types, constants and variables.
    globals: Section,
    declarations: Section,
    definitions: Section,
    /// Counted from the start of the definitions.
    lines: Vec<Line>,

    extended_set: Id,
    functions: Vec<Id>,
    shared: Vec<Id>,
    builtins: Vec<(Query, Id)>,
    /// By operation, and by the type of its function.
    imports: Vec<((Op, Id), Id)>,
    types: FxHashMap<TypeKey, Id>,
    constants: FxHashMap<(Type, u64), Id>,
}

impl Writer {
    fn fresh_id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    fn require(&mut self, capability: Capability) {
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
    }

    fn require_non_uniform(&mut self, capability: Capability) {
        self.require(Capability::GroupNonUniform);
        self.require(capability);
    }

    fn require_extension(&mut self, name: &'static str) {
        if !self.extensions.contains(&name) {
            self.extensions.push(name);
        }
    }

    fn decorate(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        self.annotations.push(Opcode::Decorate, &[&[id, decoration as u32], operands]);
    }

    fn global_variable(&mut self, class: StorageClass, pointee: Id) -> Id {
        let (ty, id) = (self.intern(TypeKey::Pointer(class, pointee)), self.fresh_id());
        self.globals.push(Opcode::Variable, &[&[ty, id, class as u32]]);
        id
    }

    fn coordinates_type(&mut self) -> Id {
        self.value_type(Type::Vector { bits: 64, lanes: 3 })
    }

    /// The variable that holds a query's three coordinates.
    fn builtin(&mut self, query: Query) -> Id {
        encode(&self.builtins, query).unwrap_or_else(|| {
            let ty = self.coordinates_type();
            let id = self.global_variable(StorageClass::Input, ty);
            let builtin = encode(QUERIES, query).expect("every query has a built-in");
            self.decorate(id, Decoration::BuiltIn, &[builtin as u32]);
            self.decorate(id, Decoration::Constant, &[]);
            // Drivers that translate to LLVM find built-in variables by these names.
            self.names.push(Opcode::Name, &[&[id], &string(&format!("__spirv_BuiltIn{builtin:?}"))]);
            self.builtins.push((query, id));
            id
        })
    }

    /// The imported function that stands for an operation.
    fn import(&mut self, op: Op, result: Id, params: Vec<Id>) -> Id {
        let ty = self.intern(TypeKey::Function(result, params.clone()));
        encode(&self.imports, (op, ty)).unwrap_or_else(|| {
            let mut name = encode_import(op).unwrap_or_else(|| panic!("SPIR-V cannot hold {op:?}"));
            let id = self.fresh_id();
            if self.imports.iter().any(|&((known, _), _)| known == op) {
                name += &format!(".{id}");
            }
            self.require(Capability::Linkage);
            self.decorate(
                id,
                Decoration::LinkageAttributes,
                &[string(&name), vec![LinkageType::Import as u32]].concat(),
            );
            self.declarations.push(Opcode::Function, &[&[result, id, FunctionControl::NONE.bits(), ty]]);
            for param in params {
                let param_id = self.fresh_id();
                self.declarations.push(Opcode::FunctionParameter, &[&[param, param_id]]);
            }
            self.declarations.push(Opcode::FunctionEnd, &[]);
            self.imports.push(((op, ty), id));
            id
        })
    }

    /// OpenCL aligns the local memory of a launch as the parameter's type asks.
    fn dynamic_shared_type(&mut self) -> Id {
        self.pointer_type(Space::Shared, Type::Vector { bits: 32, lanes: 4 })
    }

    fn finish(mut self, module: &Module) -> Vec<u32> {
        let sub_group_size = module.sub_group_size();
        sub_group_size.inspect(|_| self.require(Capability::SubgroupDispatch));
        let version = match sub_group_size {
            _ if self.capabilities.contains(&Capability::GroupNonUniform) => VERSION_1_3,
            Some(_) => VERSION_1_1,
            None => VERSION_1_0,
        };
        let mut head = Section(vec![MAGIC_NUMBER, version, 0, self.last_id + 1, 0]);
        self.capabilities.iter().for_each(|&capability| head.push(Opcode::Capability, &[&[capability as u32]]));
        self.extensions.iter().for_each(|name| head.push(Opcode::Extension, &[&string(name)]));
        head.push(Opcode::ExtInstImport, &[&[self.extended_set], &string(EXTENDED_SET)]);
        head.push(Opcode::MemoryModel, &[&[AddressingModel::Physical64 as u32, MemoryModel::OpenCL as u32]]);

        let kernel = self.functions[FunctionId::KERNEL.index()];
        let inputs: Vec<Id> = self.builtins.iter().map(|&(_, id)| id).collect();
        let name = string(&module.kernel().name);
        head.push(Opcode::EntryPoint, &[&[ExecutionModel::Kernel as u32, kernel], &name, &inputs]);
        head.push(Opcode::ExecutionMode, &[&[kernel, ExecutionMode::ContractionOff as u32]]);
        if let Some(size) = module.work_group {
            head.push(Opcode::ExecutionMode, &[&[kernel, ExecutionMode::LocalSize as u32], &size]);
        }
        if let Some(size) = sub_group_size {
            head.push(Opcode::ExecutionMode, &[&[kernel, ExecutionMode::SubgroupSize as u32, size]]);
        }
        if module.is_scalar {
            // A driver leaves alone a kernel that claims to use vectors itself: here of four 32-bit integers.
            head.push(Opcode::ExecutionMode, &[&[kernel, ExecutionMode::VecTypeHint as u32, 4 << 16 | 2]]);
        }
        let sections = [head, self.names, self.annotations, self.globals, self.declarations, self.definitions];
        sections.map(|section| section.0).concat()
    }
}
