//! Writing a function: its signature, its blocks, and block parameters as phis.

use kernel_ir::analysis::Cfg;
use kernel_ir::{BlockId, Function, FunctionId, Module, Op, ParameterInfo, Space, Terminator, Type, Value};
use rspirv::spirv::{Decoration, FunctionControl, FunctionParameterAttribute as Attribute, Op as Opcode, StorageClass};
use rustc_hash::FxHashMap;

use super::types::TypeKey;
use super::{Id, Writer, string};

pub struct FunctionWriter<'w> {
    pub out: &'w mut Writer,
    pub function: &'w Function,
    /// By value; zero until first asked for.
    ids: Vec<Id>,
    /// For each block, its label and that of its detour: see [`has_detour`].
    labels: Vec<[Id; 2]>,
    /// The variable behind each `Alloca`.
    pub variables: FxHashMap<Value, Id>,
}

/// A phi has one entry per predecessor, so the second of two edges to one block goes through a block of its own.
fn has_detour(terminator: &Terminator) -> bool {
    matches!(terminator.edges(), [first, second] if first.target == second.target)
}

impl<'w> FunctionWriter<'w> {
    pub fn write(out: &'w mut Writer, module: &'w Module, id: FunctionId) {
        let function = &module[id];
        let labels = function.blocks.iter().map(|_| [out.fresh_id(), out.fresh_id()]).collect();
        let ids = vec![0; function.values.len()];
        let mut writer = Self { out, function, ids, labels, variables: FxHashMap::default() };

        let casts = writer.signature(id, (id == FunctionId::KERNEL).then_some(&module.parameters));
        let cfg = Cfg::new(function);
        for &block in cfg.order() {
            writer.push(Opcode::Label, &[writer.labels[block.index()][0]]);
            if block == BlockId::ENTRY {
                writer.declare_variables();
                casts.iter().for_each(|&(param, passed)| writer.define(param, Opcode::Bitcast, &[passed]));
            } else {
                writer.phis(block, &cfg);
            }
            function[block].body.iter().for_each(|&value| writer.instruction(value));
            writer.terminator(block);
        }
        writer.push(Opcode::FunctionEnd, &[]);
    }

    pub fn id(&mut self, value: Value) -> Id {
        if self.ids[value.index()] == 0 {
            self.ids[value.index()] = match self.function.as_constant(value) {
                Some(bits) => self.out.constant(self.function[value].ty, bits),
                None => self.out.fresh_id(),
            };
        }
        self.ids[value.index()]
    }

    pub fn push(&mut self, opcode: Opcode, operands: &[u32]) {
        self.out.definitions.push(opcode, &[operands]);
    }

    /// Writes the instruction whose result is `value`.
    pub fn define(&mut self, value: Value, opcode: Opcode, operands: &[u32]) {
        let head = [self.out.value_type(self.function[value].ty), self.id(value)];
        self.out.definitions.push(opcode, &[&head, operands]);
    }

    /// Writes an instruction whose result has no counterpart in the IR.
    pub fn temporary(&mut self, ty: Id, opcode: Opcode, operands: &[u32]) -> Id {
        let id = self.out.fresh_id();
        self.out.definitions.push(opcode, &[&[ty, id], operands]);
        id
    }

    /// Gives the parameters that are passed as another type than the IR's, each with the id that is passed.
    fn signature(&mut self, id: FunctionId, kernel_parameters: Option<&[ParameterInfo]>) -> Vec<(Value, Id)> {
        let function = self.function;
        let info = |index: usize| kernel_parameters.map(|all| all[index]);
        let params = || function.params().iter().copied().enumerate();
        let types: Vec<Id> = params().map(|(index, param)| self.passed_type(function[param].ty, info(index))).collect();
        let result = self.out.value_type(function.result);
        let (id, ty) = (self.out.functions[id.index()], self.out.intern(TypeKey::Function(result, types.clone())));
        if kernel_parameters.is_none() {
            self.out.names.push(Opcode::Name, &[&[id], &string(&function.name)]);
        }
        let control = match function.inline {
            Some(true) => FunctionControl::INLINE,
            Some(false) => FunctionControl::DONT_INLINE,
            None => FunctionControl::NONE,
        };
        self.push(Opcode::Function, &[result, id, control.bits(), ty]);

        let mut casts = Vec::new();
        for (index, param) in params() {
            let passed = self.temporary(types[index], Opcode::FunctionParameter, &[]);
            self.decorate_parameter(passed, info(index).unwrap_or_default());
            if types[index] == self.out.value_type(function[param].ty) {
                self.ids[param.index()] = passed;
            } else {
                casts.push((param, passed));
            }
        }
        casts
    }

    fn passed_type(&mut self, ty: Type, info: Option<ParameterInfo>) -> Id {
        match info {
            Some(ParameterInfo { by_value: Some(layout), .. }) => {
                let memory = self.out.memory_type(layout);
                let wrapped = self.out.intern(TypeKey::Struct(memory));
                self.out.pointer_to(Space::Private, wrapped)
            }
            Some(_) if ty == Type::Ptr(Space::Shared) => self.out.dynamic_shared_type(),
            _ => self.out.value_type(ty),
        }
    }

    fn decorate_parameter(&mut self, id: Id, info: ParameterInfo) {
        if let Some(layout) = info.by_value {
            self.out.decorate(id, Decoration::Alignment, &[layout.align]);
        }
        let attributes = [
            (info.by_value.is_some(), Attribute::ByVal),
            (info.no_alias, Attribute::NoAlias),
            (info.read_only, Attribute::NoWrite),
        ];
        for (_, attribute) in attributes.into_iter().filter(|&(holds, _)| holds) {
            self.out.decorate(id, Decoration::FuncParamAttr, &[attribute as u32]);
        }
    }

    /// SPIR-V wants a function's variables ahead of all its other instructions.
    fn declare_variables(&mut self) {
        for &value in &self.function[BlockId::ENTRY].body {
            if let Op::Alloca(layout) = self.function[value].op {
                let memory = self.out.memory_type(layout);
                let ty = self.out.pointer_to(Space::Private, memory);
                let variable = self.temporary(ty, Opcode::Variable, &[StorageClass::Function as u32]);
                self.out.decorate(variable, Decoration::Alignment, &[layout.align]);
                self.variables.insert(value, variable);
            }
        }
    }

    fn phis(&mut self, block: BlockId, cfg: &Cfg) {
        let function = self.function;
        let mut predecessors = cfg.predecessors(block).to_vec();
        predecessors.dedup();
        for (index, &param) in function[block].params.iter().enumerate() {
            let mut entries = Vec::new();
            for &from in &predecessors {
                let edges = function[from].terminator.edges().iter().filter(|edge| edge.target == block);
                for (edge, label) in edges.zip(self.labels[from.index()]) {
                    entries.extend([self.id(edge.args[index]), label]);
                }
            }
            self.define(param, Opcode::Phi, &entries);
        }
    }

    fn terminator(&mut self, block: BlockId) {
        let terminator = &self.function[block].terminator;
        let operand: Vec<Id> = terminator.operand().map(|value| self.id(value)).into_iter().collect();
        let targets: Vec<Id> = terminator.edges().iter().map(|edge| self.labels[edge.target.index()][0]).collect();
        match terminator {
            Terminator::Jump(_) => self.push(Opcode::Branch, &targets),
            Terminator::Branch(..) if has_detour(terminator) => {
                let detour = self.labels[block.index()][1];
                self.push(Opcode::BranchConditional, &[operand[0], targets[0], detour]);
                self.push(Opcode::Label, &[detour]);
                self.push(Opcode::Branch, &targets[1..]);
            }
            Terminator::Branch(..) => self.push(Opcode::BranchConditional, &[operand, targets].concat()),
            Terminator::Return(Some(_)) => self.push(Opcode::ReturnValue, &operand),
            Terminator::Return(None) => self.push(Opcode::Return, &[]),
            Terminator::Unreachable => self.push(Opcode::Unreachable, &[]),
        }
    }
}
