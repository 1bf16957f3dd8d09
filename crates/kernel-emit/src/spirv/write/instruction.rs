//! Writing one instruction.

use kernel_ir::{Atomic, Binary, Cast, Flags, Inst, Op, Query, Scope, Space, SubGroup, Type, Value};
use rspirv::spirv::{self, Capability, Decoration, MemoryAccess, MemorySemantics, Op as Opcode};

use super::Id;
use super::function::FunctionWriter;
use crate::spirv::encoding::{ATOMICS, CORE, DOT_PRODUCTS, LOGICAL, SCOPES, WRAPS, encode, encode_extended};

impl FunctionWriter<'_> {
    pub fn instruction(&mut self, value: Value) {
        let inst = &self.function[value];
        if inst.location != self.out.lines.last().and_then(|&(_, location)| location) {
            self.out.lines.push((self.out.definitions.0.len() as u32, inst.location));
        }
        let args: Vec<Id> = inst.args.iter().map(|&arg| self.id(arg)).collect();
        let most_alignment = self.out.most_alignment.unwrap_or(u32::MAX);
        match inst.op {
            Op::Offset { scale } => self.offset(value, scale),
            Op::Alloca(_) => self.define(value, Opcode::Bitcast, &[self.variables[&value]]),
            Op::SharedVariable(index) => self.define(value, Opcode::Bitcast, &[self.out.shared[index as usize]]),
            Op::Load { align } => {
                let pointer = self.typed_pointer(inst.args[0], inst.ty);
                self.define(value, Opcode::Load, &[pointer, memory_access(inst), align.min(most_alignment)]);
            }
            Op::Store { align } => {
                let pointer = self.typed_pointer(inst.args[0], self.function[inst.args[1]].ty);
                self.push(Opcode::Store, &[pointer, args[1], memory_access(inst), align.min(most_alignment)]);
            }
            Op::Atomic(Atomic::Increment | Atomic::Decrement, _) => self.tabled(value, &args),
            Op::Atomic(op, scope) => self.atomic(value, op, scope, &args[1..]),
            Op::Fence(scope) => {
                let operands = [self.scope(scope), self.ordering(inst)];
                self.push(Opcode::MemoryBarrier, &operands);
            }
            Op::Barrier => {
                let (block, ordering) = (self.scope(Scope::Block), self.ordering(inst));
                self.push(Opcode::ControlBarrier, &[block, block, ordering]);
            }
            Op::SubGroup { op, .. } => self.sub_group(value, op, &args),
            Op::Query(query, dimension) => self.query(value, query, dimension),
            Op::Clock => {
                self.out.require(Capability::ShaderClockKHR);
                self.out.require_extension("SPV_KHR_shader_clock");
                let scope = self.out.word(spirv::Scope::Subgroup as u32);
                self.define(value, Opcode::ReadClockKHR, &[scope]);
            }
            Op::Lane(lane) => self.define(value, Opcode::CompositeExtract, &[args[0], lane.into()]),
            Op::Call(callee) => self.call(value, self.out.functions[callee.index()], &args),
            op if let Some(opcode) = encode(DOT_PRODUCTS, op) => {
                self.out.require(Capability::DotProduct);
                self.out.require(Capability::DotProductInput4x8BitPacked);
                self.out.require_extension("SPV_KHR_integer_dot_product");
                let format = spirv::PackedVectorFormat::PackedVectorFormat4x8Bit;
                self.define(value, opcode, &[args[0], args[1], format as u32]);
            }
            _ => self.tabled(value, &args),
        }
    }

    /// An instruction that one of the tables of [`crate::spirv::encoding`] spells.
    fn tabled(&mut self, value: Value, args: &[Id]) {
        let inst = &self.function[value];
        let logical = encode(LOGICAL, inst.op).filter(|_| inst.ty == Type::Bool);
        if let Some(opcode) = logical.or_else(|| encode(CORE, inst.op)) {
            self.define(value, opcode, args);
            self.decorate_arithmetic(value);
        } else if let Some(number) = encode_extended(inst.op) {
            self.define(value, Opcode::ExtInst, &[&[self.out.extended_set, number], args].concat());
        } else {
            let result = self.out.value_type(inst.ty);
            let params = inst.args.iter().map(|&arg| self.out.value_type(self.function[arg].ty)).collect();
            let callee = self.out.import(inst.op, result, params);
            self.call(value, callee, args);
        }
        if self.out.states_float_modes {
            self.state_float_mode(value);
        }
    }

    fn state_float_mode(&mut self, value: Value) {
        const ALLOW_CONTRACT: u32 = 1 << 16;
        let (inst, id) = (&self.function[value], self.id(value));
        let computes = matches!(
            inst.op,
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Math(_) | Op::Cast(Cast::FloatResize)
        );
        if computes && self.function[inst.args[0]].ty.is_float() {
            self.out.require(Capability::FloatControls2);
            self.out.require_extension("SPV_KHR_float_controls2");
            let mode = if inst.flags.contains(Flags::CONTRACT) { ALLOW_CONTRACT } else { 0 };
            self.out.decorate(id, Decoration::FPFastMathMode, &[mode]);
        }
    }

    fn call(&mut self, value: Value, callee: Id, args: &[Id]) {
        self.define(value, Opcode::FunctionCall, &[&[callee], args].concat());
    }

    fn decorate_arithmetic(&mut self, value: Value) {
        let (inst, id) = (&self.function[value], self.id(value));
        match inst.op {
            Op::Cast(Cast::FloatToSigned | Cast::FloatToUnsigned) => {
                self.out.decorate(id, Decoration::SaturatedConversion, &[]);
            }
            Op::Binary(Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl) => {
                for &(_, decoration) in WRAPS.iter().filter(|&&(flag, _)| inst.flags.contains(flag)) {
                    self.out.require_extension("SPV_KHR_no_integer_wrap_decoration");
                    self.out.decorate(id, decoration, &[]);
                }
            }
            _ => {}
        }
    }

    fn space(&self, pointer: Value) -> Space {
        self.function[pointer].ty.space().expect("the operand is a pointer")
    }

    /// Casts a pointer to bytes, and gives the new pointer's type too.
    fn cast_pointer(&mut self, pointer: Value, pointee: Id) -> (Id, Id) {
        let (ty, bytes) = (self.out.pointer_to(self.space(pointer), pointee), self.id(pointer));
        let is_cast = ty != self.out.value_type(self.function[pointer].ty);
        (ty, if is_cast { self.temporary(ty, Opcode::Bitcast, &[bytes]) } else { bytes })
    }

    fn typed_pointer(&mut self, pointer: Value, pointee: Type) -> Id {
        let pointee = self.out.value_type(pointee);
        match self.cast_pointer(pointer, pointee) {
            // Mesa refuses a load whose operand is the null constant itself.
            (ty, id) if id == self.id(pointer) && self.function.as_constant(pointer).is_some() => {
                let zero = self.out.constant(Type::I64, 0);
                self.temporary(ty, Opcode::ConvertUToPtr, &[zero])
            }
            (_, id) => id,
        }
    }

    /// The step is a type's size, and not a multiplication: vectorisers see a unit stride best that way.
    fn offset(&mut self, value: Value, scale: u32) {
        let inst = &self.function[value];
        let in_bounds = inst.flags.contains(Flags::IN_BOUNDS);
        let opcode = if in_bounds { Opcode::InBoundsPtrAccessChain } else { Opcode::PtrAccessChain };
        let index = if scale == 0 { self.out.constant(Type::I64, 0) } else { self.id(inst.args[1]) };
        let stride = self.out.stride_type(scale.max(1));
        let (ty, base) = self.cast_pointer(inst.args[0], stride);
        if scale <= 1 {
            self.define(value, opcode, &[base, index]);
        } else {
            let stepped = self.temporary(ty, opcode, &[base, index]);
            self.define(value, Opcode::Bitcast, &[stepped]);
        }
    }

    fn scope(&mut self, scope: Scope) -> Id {
        self.out.word(encode(SCOPES, scope).expect("every scope is listed") as u32)
    }

    fn ordering(&mut self, inst: &Inst) -> Id {
        let mut semantics = MemorySemantics::SEQUENTIALLY_CONSISTENT | MemorySemantics::WORKGROUP_MEMORY;
        semantics.set(MemorySemantics::CROSS_WORKGROUP_MEMORY, !inst.flags.contains(Flags::SHARED_ONLY));
        self.out.word(semantics.bits())
    }

    fn atomic(&mut self, value: Value, op: Atomic, scope: Scope, operands: &[Id]) {
        let inst = &self.function[value];
        let ty = if op == Atomic::Store { self.function[inst.args[1]].ty } else { inst.ty };
        self.require_atomics(ty);
        let (pointer, scope) = (self.typed_pointer(inst.args[0], ty), self.scope(scope));
        let relaxed = self.out.word(MemorySemantics::empty().bits());
        let opcode = encode(ATOMICS, op).expect("every atomic is listed");
        match (op, operands) {
            (Atomic::Store, &[new]) => self.push(opcode, &[pointer, scope, relaxed, new]),
            (_, &[expected, new]) => self.define(value, opcode, &[pointer, scope, relaxed, relaxed, new, expected]),
            _ => self.define(value, opcode, &[&[pointer, scope, relaxed], operands].concat()),
        }
    }

    fn require_atomics(&mut self, ty: Type) {
        match ty {
            Type::I64 => self.out.require(Capability::Int64Atomics),
            Type::F32 => self.out.require(Capability::AtomicFloat32AddEXT),
            Type::F64 => self.out.require(Capability::AtomicFloat64AddEXT),
            _ => {}
        }
        if ty.is_float() {
            self.out.require_extension("SPV_EXT_shader_atomic_float_add");
        }
    }

    fn sub_group(&mut self, value: Value, op: SubGroup, args: &[Id]) {
        let scope = self.out.word(spirv::Scope::Subgroup as u32);
        match op {
            SubGroup::Shuffle => {
                self.out.require(Capability::SubgroupShuffleINTEL);
                self.out.require_extension("SPV_INTEL_subgroups");
                self.define(value, Opcode::SubgroupShuffleINTEL, args);
            }
            SubGroup::NonUniformShuffle => {
                self.out.require_non_uniform(Capability::GroupNonUniformShuffle);
                self.define(value, Opcode::GroupNonUniformShuffle, &[scope, args[0], args[1]]);
            }
            SubGroup::Ballot => {
                self.out.require_non_uniform(Capability::GroupNonUniformBallot);
                let [words, halves] =
                    [(32, 4), (64, 2)].map(|(bits, lanes)| self.out.value_type(Type::Vector { bits, lanes }));
                let votes = self.temporary(words, Opcode::GroupNonUniformBallot, &[scope, args[0]]);
                let votes = self.temporary(halves, Opcode::Bitcast, &[votes]);
                self.define(value, Opcode::CompositeExtract, &[votes, 0]);
            }
            SubGroup::Sum => {
                self.out.require(Capability::Groups);
                self.define(value, Opcode::GroupIAdd, &[scope, spirv::GroupOperation::Reduce as u32, args[0]]);
            }
            SubGroup::Barrier => {
                let ordering = self.ordering(&self.function[value]);
                self.push(Opcode::ControlBarrier, &[scope, scope, ordering]);
            }
        }
    }

    fn query(&mut self, value: Value, query: Query, dimension: u8) {
        let (ty, variable) = (self.out.coordinates_type(), self.out.builtin(query));
        let operands = [self.temporary(ty, Opcode::Load, &[variable]), dimension.into()];
        if self.function[value].ty == Type::I64 {
            return self.define(value, Opcode::CompositeExtract, &operands);
        }
        let wide = self.out.value_type(Type::I64);
        let coordinate = self.temporary(wide, Opcode::CompositeExtract, &operands);
        self.define(value, Opcode::UConvert, &[coordinate]);
    }
}

fn memory_access(inst: &Inst) -> u32 {
    let mut access = MemoryAccess::ALIGNED;
    access.set(MemoryAccess::VOLATILE, inst.flags.contains(Flags::VOLATILE));
    access.bits()
}
