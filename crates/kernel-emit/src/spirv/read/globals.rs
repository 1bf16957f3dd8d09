//! What comes before the functions: names, decorations, types, constants and variables.

use kernel_ir::{Flags, Layout, Op, Query, Type};
use rspirv::spirv::{Decoration, ExecutionMode, FunctionParameterAttribute, Op as Opcode};
use rustc_hash::FxHashMap;

use super::{Id, Instruction, Result};
use crate::spirv::encoding::{QUERIES, SPACES, WRAPS, decode, decode_import};

#[derive(Default)]
pub struct Globals {
    pub names: FxHashMap<Id, String>,
    decorations: FxHashMap<Id, Decorations>,
    types: FxHashMap<Id, Type>,
    /// The size of each type that memory can hold.
    sizes: FxHashMap<Id, u32>,
    pointees: FxHashMap<Id, Id>,
    pub constants: FxHashMap<Id, (Type, u64)>,
    pub shared: Vec<Layout>,
    pub shared_ids: Vec<Id>,
    pub work_group: Option<[u32; 3]>,
    /// The defined functions, in order.
    pub functions: Vec<Id>,
}

#[derive(Clone, Copy, Default)]
pub struct Decorations {
    pub flags: Flags,
    pub align: u32,
    pub by_value: bool,
    pub no_alias: bool,
    pub read_only: bool,
    pub builtin: Option<Query>,
    pub import: Option<Op>,
}

impl Globals {
    pub fn read(instructions: &[Instruction]) -> Result<Self> {
        let mut globals = Self::default();
        instructions.iter().try_for_each(|instruction| globals.add(instruction))?;
        Ok(globals)
    }

    pub fn decorations(&self, id: Id) -> Decorations {
        self.decorations.get(&id).copied().unwrap_or_default()
    }

    /// The type of an instruction's result.
    pub fn result_type(&self, instruction: &Instruction) -> Result<Type> {
        instruction.need(self.types.get(&instruction.word(0)?).copied())
    }

    /// The size of what an instruction's result points to.
    pub fn pointee_size(&self, instruction: &Instruction) -> Result<u32> {
        let pointee = self.pointees.get(&instruction.word(0)?);
        instruction.need(pointee.and_then(|pointee| self.sizes.get(pointee)).copied())
    }

    /// The memory that a variable or a parameter declares.
    pub fn layout(&self, instruction: &Instruction) -> Result<Layout> {
        let (size, align) = (self.pointee_size(instruction)?, self.decorations(instruction.word(1)?).align);
        instruction.need((size > 0 && align.is_power_of_two() && size % align == 0).then_some(Layout { size, align }))
    }

    /// The 32-bit constant that an operand names.
    pub fn constant_word(&self, instruction: &Instruction, index: usize) -> Result<u32> {
        instruction.need(self.constants.get(&instruction.word(index)?).map(|&(_, bits)| bits as u32))
    }

    fn add(&mut self, instruction: &Instruction) -> Result<()> {
        match (instruction.opcode, instruction.operands) {
            (Opcode::EntryPoint, &[_, id, ..]) => drop(self.names.insert(id, instruction.string(2)?)),
            (Opcode::Name, &[id, ..]) => drop(self.names.insert(id, instruction.string(1)?)),
            (Opcode::ExecutionMode, &[_, mode, x, y, z]) if mode == ExecutionMode::LocalSize as u32 => {
                self.work_group = Some([x, y, z]);
            }
            (Opcode::Decorate, &[id, decoration, ..]) => self.add_decoration(instruction, id, decoration)?,
            (Opcode::Variable, &[_, id, _]) if self.decorations(id).builtin.is_none() => {
                self.shared.push(self.layout(instruction)?);
                self.shared_ids.push(id);
            }
            (opcode, &[_, id, ..]) if opcode.is_constant() => {
                self.constants.insert(id, self.constant(instruction)?);
            }
            (opcode, &[id, ref operands @ ..]) if opcode.is_type() => self.add_type(instruction, id, operands)?,
            (Opcode::Capability | Opcode::Extension | Opcode::ExtInstImport | Opcode::MemoryModel, _) => {}
            (Opcode::ExecutionMode | Opcode::Variable, _) => {}
            _ => return Err(instruction.unexpected()),
        }
        Ok(())
    }

    fn add_decoration(&mut self, instruction: &Instruction, id: Id, decoration: u32) -> Result<()> {
        let known = self.decorations.entry(id).or_default();
        match instruction.need(Decoration::from_u32(decoration))? {
            Decoration::Alignment => known.align = instruction.word(2)?,
            Decoration::BuiltIn => known.builtin = Some(instruction.need(decode(QUERIES, instruction.word(2)?))?),
            Decoration::LinkageAttributes => {
                known.import = Some(instruction.need(decode_import(&instruction.string(2)?))?)
            }
            Decoration::FuncParamAttr => match FunctionParameterAttribute::from_u32(instruction.word(2)?) {
                Some(FunctionParameterAttribute::ByVal) => known.by_value = true,
                Some(FunctionParameterAttribute::NoAlias) => known.no_alias = true,
                Some(FunctionParameterAttribute::NoWrite) => known.read_only = true,
                _ => return Err(instruction.unexpected()),
            },
            Decoration::Constant | Decoration::SaturatedConversion => {}
            _ => known.flags |= instruction.need(decode(WRAPS, decoration))?,
        }
        Ok(())
    }

    fn constant(&self, instruction: &Instruction) -> Result<(Type, u64)> {
        let ty = self.result_type(instruction)?;
        let is_number = ty.is_int() || ty.is_float();
        match (instruction.opcode, instruction.words_from(2)?) {
            (Opcode::ConstantTrue, []) if ty == Type::Bool => Ok((ty, 1)),
            (Opcode::ConstantFalse, []) if ty == Type::Bool => Ok((ty, 0)),
            (Opcode::ConstantNull, []) if matches!(ty, Type::Ptr(_) | Type::Vector { .. }) => Ok((ty, 0)),
            (Opcode::Constant, &[low]) if is_number => Ok((ty, low.into())),
            (Opcode::Constant, &[low, high]) if is_number => Ok((ty, u64::from(high) << 32 | u64::from(low))),
            _ => Err(instruction.unexpected()),
        }
    }

    fn add_type(&mut self, instruction: &Instruction, id: Id, operands: &[u32]) -> Result<()> {
        let ty = match (instruction.opcode, operands) {
            (Opcode::TypeVoid, []) => Type::Void,
            (Opcode::TypeBool, []) => Type::Bool,
            (Opcode::TypeInt, &[bits @ (8 | 16 | 32 | 64), 0]) => Type::int(bits),
            (Opcode::TypeFloat, [16]) => Type::F16,
            (Opcode::TypeFloat, [32]) => Type::F32,
            (Opcode::TypeFloat, [64]) => Type::F64,
            (Opcode::TypeVector, &[lane, lanes @ 2..=4]) => {
                let lane = instruction.need(self.types.get(&lane).filter(|lane| lane.is_int()))?;
                Type::Vector { bits: lane.bits() as u8, lanes: lanes as u8 }
            }
            (Opcode::TypePointer, &[class, pointee]) => {
                self.pointees.insert(id, pointee);
                // Pointers to built-in variables are not values.
                let Some(space) = decode(SPACES, class) else { return Ok(()) };
                Type::Ptr(space)
            }
            (Opcode::TypeArray, &[element, _]) => {
                return self.add_aggregate(instruction, id, element, self.constant_word(instruction, 2)?);
            }
            (Opcode::TypeStruct, &[member]) => return self.add_aggregate(instruction, id, member, 1),
            (Opcode::TypeFunction, _) => return Ok(()),
            _ => return Err(instruction.unexpected()),
        };
        self.types.insert(id, ty);
        self.sizes.insert(id, ty.bytes());
        Ok(())
    }

    fn add_aggregate(&mut self, instruction: &Instruction, id: Id, element: Id, count: u32) -> Result<()> {
        let size = self.sizes.get(&element).and_then(|size| size.checked_mul(count));
        self.sizes.insert(id, instruction.need(size)?);
        Ok(())
    }
}
