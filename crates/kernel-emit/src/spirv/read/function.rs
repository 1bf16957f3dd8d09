//! Reading a function: its parameters, its blocks, and phis as block parameters.

use kernel_ir::{BlockId, Edge, Function, Layout, ParameterInfo, Query, Terminator, Value};
use rspirv::spirv::Op as Opcode;
use rustc_hash::FxHashMap;

use super::globals::Globals;
use super::{Id, Instruction, Result};

/// What an id stands for. Some of the IR's instructions take several steps in SPIR-V.
#[derive(Clone, Copy)]
pub enum Meaning {
    Value(Value),
    /// Private memory, whose cast to bytes is the `Alloca`.
    Variable(Layout),
    /// A loaded built-in, from which one coordinate is extracted next.
    Coordinates(Query),
}

pub struct FunctionReader<'r> {
    pub globals: &'r Globals,
    pub function: Function,
    pub block: BlockId,
    pub meanings: FxHashMap<Id, Meaning>,
    labels: FxHashMap<Id, BlockId>,
    parameters: Vec<ParameterInfo>,
    phis: Vec<(BlockId, &'r Instruction<'r>)>,
}

impl<'r> FunctionReader<'r> {
    /// Takes the instructions from `OpFunction` to `OpFunctionEnd`.
    pub fn read(globals: &'r Globals, instructions: &'r [Instruction]) -> Result<(Function, Vec<ParameterInfo>)> {
        let (first, last) = (&instructions[0], &instructions[instructions.len() - 1]);
        last.need((last.opcode == Opcode::FunctionEnd).then_some(()))?;
        let mut function = Function::new(first.need(globals.names.get(&first.word(1)?))?, globals.result_type(first)?);
        let mut labels = FxHashMap::default();
        for label in instructions.iter().filter(|instruction| instruction.opcode == Opcode::Label) {
            let block = if labels.is_empty() { BlockId::ENTRY } else { function.add_block() };
            labels.insert(label.word(0)?, block);
        }
        let (meanings, parameters, phis) = Default::default();
        let mut reader = Self { globals, function, block: BlockId::ENTRY, meanings, labels, parameters, phis };
        instructions[1..instructions.len() - 1].iter().try_for_each(|instruction| reader.step(instruction))?;
        reader.pass_phi_values()?;
        reader.drop_unused_queries();
        Ok((reader.function, reader.parameters))
    }

    pub fn value(&mut self, instruction: &Instruction, id: Id) -> Result<Value> {
        match (self.meanings.get(&id), self.globals.constants.get(&id)) {
            (Some(&Meaning::Value(value)), _) => Ok(value),
            (None, Some(&(ty, bits))) => Ok(self.function.constant(ty, bits)),
            _ => Err(instruction.unexpected()),
        }
    }

    fn step(&mut self, instruction: &'r Instruction) -> Result<()> {
        let terminator = match (instruction.opcode, instruction.operands) {
            (Opcode::Label, &[label]) => {
                self.block = self.labelled(instruction, label)?;
                return Ok(());
            }
            (Opcode::FunctionParameter | Opcode::Phi, &[_, id, ..]) => return self.param(instruction, id),
            (Opcode::Branch, &[target]) => Terminator::Jump(self.labelled(instruction, target)?.into()),
            (Opcode::BranchConditional, &[condition, if_true, if_false]) => {
                let targets = [self.labelled(instruction, if_true)?, self.labelled(instruction, if_false)?];
                Terminator::Branch(self.value(instruction, condition)?, targets.map(Edge::from))
            }
            (Opcode::Return, []) => Terminator::Return(None),
            (Opcode::ReturnValue, &[value]) => Terminator::Return(Some(self.value(instruction, value)?)),
            (Opcode::Unreachable, []) => Terminator::Unreachable,
            _ => return self.instruction(instruction),
        };
        self.function[self.block].terminator = terminator;
        Ok(())
    }

    fn labelled(&self, instruction: &Instruction, label: Id) -> Result<BlockId> {
        instruction.need(self.labels.get(&label).copied())
    }

    fn param(&mut self, instruction: &'r Instruction, id: Id) -> Result<()> {
        let param = self.function.add_param(self.block, self.globals.result_type(instruction)?);
        self.meanings.insert(id, Meaning::Value(param));
        if instruction.opcode == Opcode::Phi {
            self.phis.push((self.block, instruction));
            return Ok(());
        }
        let known = self.globals.decorations(id);
        let by_value = known.by_value.then(|| self.globals.layout(instruction)).transpose()?;
        self.parameters.push(ParameterInfo { by_value, no_alias: known.no_alias, read_only: known.read_only });
        Ok(())
    }

    /// A phi may name values that come later, so this waits for the whole function.
    fn pass_phi_values(&mut self) -> Result<()> {
        for (block, phi) in std::mem::take(&mut self.phis) {
            for &[value, label] in phi.words_from(2)?.as_chunks().0 {
                let (value, from) = (self.value(phi, value)?, self.labelled(phi, label)?);
                let edge = self.function[from].terminator.edges_mut().iter_mut().find(|edge| edge.target == block);
                phi.need(edge)?.args.push(value);
            }
        }
        Ok(())
    }
}
