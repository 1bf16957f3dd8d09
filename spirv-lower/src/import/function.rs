//! One function: its blocks, its constants, and which module translates each instruction.

use kernel_ir::analysis::Cfg;
use kernel_ir::{BlockId, Builder, Cast, Edge, Function, FunctionId, Layout, Op, Symbol, Terminator, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::int::Int;
use super::parts::{self, Parts};
use super::{Importer, Result, dynamic_allocas, memory};
use crate::error::Refusal;
use crate::llvm::{self, Kind, Opcode, Place, Shape, Ty};
use crate::scalar::{self, FLAT};

pub struct Translator<'t, 'm> {
    pub importer: &'t mut Importer<'m>,
    pub b: Builder<'t>,
    pub id: FunctionId,
    values: FxHashMap<llvm::Value<'m>, Parts>,
    blocks: FxHashMap<llvm::Value<'m>, BlockId>,
    /// What each edge, from and to, gives the phis of its target.
    edge_values: FxHashMap<(llvm::Value<'m>, llvm::Value<'m>), Vec<llvm::Value<'m>>>,
    /// Where a result of several parts goes.
    result_slots: Option<Value>,
    /// How much of the stack was taken at the start, if the function takes more.
    stack_mark: Option<Value>,
}

/// A result of several parts goes through eight-byte slots, which an extra last parameter points to.
pub fn result_type(parts: &[Type]) -> Type {
    if let &[only] = parts { only } else { Type::Void }
}

pub fn translate(importer: &mut Importer, id: FunctionId) -> Result<Function> {
    let source = importer.reached[id.index()].function;
    let results = parts::types(source.value_type().result())?;
    let mut function = Function::new(source.name(), result_type(&results));
    let (values, blocks, edge_values) = Default::default();
    let b = function.at(BlockId::ENTRY);
    let mut translator =
        Translator { importer, b, id, values, blocks, edge_values, result_slots: None, stack_mark: None };
    translator.parameters(source)?;
    translator.result_slots = (results.len() > 1).then(|| translator.b.function.add_param(BlockId::ENTRY, FLAT));
    translator.stack_mark =
        source.body().any(dynamic_allocas::is_dynamic).then(|| dynamic_allocas::save(&mut translator.b));
    translator.body(source)?;
    function.location = None;
    kernel_ir::simplify::run(&mut function);
    Ok(function)
}

impl<'m> Translator<'_, 'm> {
    fn add_params(&mut self, block: BlockId, source: llvm::Value<'m>) -> Result<()> {
        let params = parts::types(source.ty())?.into_iter().map(|ty| self.b.function.add_param(block, ty)).collect();
        self.values.insert(source, params);
        Ok(())
    }

    fn parameters(&mut self, source: llvm::Value<'m>) -> Result<()> {
        for (index, param) in source.params().enumerate() {
            if !source.is_kernel() {
                self.add_params(BlockId::ENTRY, param)?;
                continue;
            }
            let address = scalar::address_of(&mut self.b, Symbol::Argument(index as u32));
            let value = if source.has_attribute(Place::Param(index), "byref") {
                smallvec![address]
            } else {
                self.load(param.ty(), memory::Access::aligned(address, 8))?
            };
            self.values.insert(param, value);
        }
        Ok(())
    }

    fn body(&mut self, source: llvm::Value<'m>) -> Result<()> {
        let sources: Vec<_> = source.blocks().collect();
        for (index, &block) in sources.iter().enumerate() {
            let id = if index == 0 { BlockId::ENTRY } else { self.b.function.add_block() };
            self.blocks.insert(block, id);
            for (position, phi) in block.instructions().take_while(|it| it.is(Opcode::LLVMPHI)).enumerate() {
                self.add_params(id, phi)?;
                for (from, value) in phi.incoming() {
                    // A block that branches here twice is listed twice.
                    self.edge_values.entry((from, block)).or_default().resize(position + 1, value);
                }
            }
        }
        let successors = |id: BlockId| sources[id.index()].terminator().successors().map(|next| self.blocks[&next]);
        let cfg = Cfg::from_graph(sources.len(), BlockId::ENTRY, successors);
        for &id in cfg.order() {
            self.b.block = id;
            let block = sources[id.index()];
            for inst in block.instructions().skip_while(|it| it.is(Opcode::LLVMPHI)) {
                self.b.function.location = inst.debug_location().and_then(|place| self.importer.location(place));
                let result = if inst.next().is_some() { self.operation(inst) } else { self.terminator(block, inst) };
                let result = result.map_err(|refusal| Refusal { trace: inst.trace(), ..refusal })?;
                self.values.insert(inst, result);
            }
        }
        Ok(())
    }

    fn terminator(&mut self, block: llvm::Value<'m>, inst: llvm::Value<'m>) -> Result<Parts> {
        let terminator = match (inst.opcode(), &inst.successors().collect::<Vec<_>>()[..]) {
            (Some(Opcode::LLVMBr), &[target]) => Terminator::Jump(self.edge(block, target)?),
            (Some(Opcode::LLVMBr), &[if_true, if_false]) => {
                let condition = self.scalar(inst.operand(0))?;
                Terminator::Branch(condition, [self.edge(block, if_true)?, self.edge(block, if_false)?])
            }
            (Some(Opcode::LLVMRet), _) => {
                let result = self.flatten(inst.operands())?;
                if let Some(slots) = self.result_slots {
                    result
                        .iter()
                        .enumerate()
                        .for_each(|(index, &it)| scalar::store_slot(&mut self.b, slots, index, it));
                }
                if let Some(mark) = self.stack_mark {
                    dynamic_allocas::restore(&mut self.b, mark);
                }
                Terminator::Return(result.first().copied().filter(|_| result.len() == 1))
            }
            (Some(Opcode::LLVMUnreachable), _) => Terminator::Unreachable,
            (Some(Opcode::LLVMIndirectBr), _) => return Err(Refusal::new("a kernel cannot use a computed goto")),
            (Some(Opcode::LLVMCallBr), _) => return Err(Refusal::new("a kernel cannot use asm goto")),
            _ => return Err(Refusal::new("a kernel cannot use exceptions")),
        };
        self.b.terminate(terminator);
        Ok(Parts::new())
    }

    fn edge(&mut self, from: llvm::Value<'m>, to: llvm::Value<'m>) -> Result<Edge> {
        let values = self.edge_values.get(&(from, to)).cloned().unwrap_or_default();
        Ok(Edge { target: self.blocks[&to], args: self.flatten(values)? })
    }

    /// An instruction that does not end a block, or a constant expression.
    fn operation(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        use Opcode::*;
        match inst.opcode().expect("an instruction") {
            LLVMAdd | LLVMSub | LLVMMul | LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem | LLVMShl | LLVMLShr | LLVMAShr
            | LLVMAnd | LLVMOr | LLVMXor => self.int_arithmetic(inst),
            LLVMFNeg | LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFRem => self.float_arithmetic(inst),
            LLVMICmp => self.int_comparison(inst),
            LLVMFCmp => self.float_comparison(inst),
            LLVMSelect => self.select(inst),
            LLVMTrunc | LLVMZExt | LLVMSExt | LLVMFPToUI | LLVMFPToSI | LLVMUIToFP | LLVMSIToFP | LLVMFPTrunc
            | LLVMFPExt | LLVMPtrToInt | LLVMPtrToAddr | LLVMIntToPtr => self.conversion(inst),
            LLVMBitCast => self.bitcast(inst),
            // Undefined values are zeros here, so there is nothing to freeze.
            LLVMAddrSpaceCast | LLVMFreeze => self.parts(inst.operand(0)),
            LLVMExtractValue | LLVMInsertValue => self.member_access(inst),
            LLVMExtractElement | LLVMInsertElement => self.lane_access(inst),
            LLVMShuffleVector => self.shuffle(inst),
            LLVMAlloca => self.alloca(inst),
            LLVMGetElementPtr => self.address(inst),
            LLVMLoad | LLVMStore if inst.ordering() == llvm::Ordering::LLVMAtomicOrderingNotAtomic => self.access(inst),
            LLVMLoad | LLVMStore | LLVMAtomicRMW | LLVMAtomicCmpXchg | LLVMFence => self.atomic(inst),
            LLVMCall => self.call(inst),
            LLVMVAArg => Err(Refusal::new(super::calls::NO_VARIADICS)),
            _ => Err(unsupported(inst)),
        }
    }

    pub fn parts(&mut self, value: llvm::Value<'m>) -> Result<Parts> {
        if let Some(parts) = self.values.get(&value) {
            return Ok(parts.clone());
        }
        let ty = value.ty();
        match value.kind() {
            Kind::LLVMUndefValueValueKind
            | Kind::LLVMPoisonValueKind
            | Kind::LLVMConstantPointerNullValueKind
            | Kind::LLVMConstantAggregateZeroValueKind => parts::zero(&mut self.b, ty),
            Kind::LLVMConstantExprValueKind => self.operation(value),
            Kind::LLVMGlobalAliasValueKind => self.parts(value.operand(0)),
            Kind::LLVMGlobalVariableValueKind => {
                let (base, offset) = self.importer.variables.place(value)?;
                let base = scalar::address_of(&mut self.b, base);
                Ok(smallvec![self.b.offset_by(base, offset as i64)])
            }
            Kind::LLVMFunctionValueKind => {
                let number = self.b.constant(Type::I64, self.importer.variables.function_address(value));
                Ok(smallvec![self.b.cast(Cast::IntToPtr, number, FLAT)])
            }
            _ if matches!(ty.shape(), Shape::Struct | Shape::Array(..) | Shape::Vector(..)) => {
                Ok(self.flatten((0..ty.member_count()).map(|index| value.element(index)))?.into())
            }
            Kind::LLVMConstantIntValueKind | Kind::LLVMConstantFPValueKind => {
                let words = value.words(self.importer.layout.bits(ty));
                Ok(parts::types(ty)?.into_iter().zip(words).map(|(part, word)| self.b.constant(part, word)).collect())
            }
            _ => Err(unsupported(value)),
        }
    }

    /// The parts of all these values.
    pub fn flatten(&mut self, values: impl IntoIterator<Item = llvm::Value<'m>>) -> Result<Vec<Value>> {
        let lists = values.into_iter().map(|value| self.parts(value)).collect::<Result<Vec<_>>>()?;
        Ok(lists.into_iter().flatten().collect())
    }

    /// A value that has one part.
    pub fn scalar(&mut self, value: llvm::Value<'m>) -> Result<Value> {
        match self.parts(value)?[..] {
            [only] => Ok(only),
            _ => Err(unsupported(value)),
        }
    }

    pub fn int(&mut self, value: llvm::Value<'m>) -> Result<Int> {
        let parts = self.parts(value)?;
        Ok(parts::to_bits(&mut self.b, value.ty(), &parts))
    }

    /// Applies `each` lane by lane. Operands that are not vectors go to every lane.
    pub fn map_lanes(
        &mut self,
        operands: impl IntoIterator<Item = llvm::Value<'m>>,
        mut each: impl FnMut(&mut Builder, &[Lane<'m>]) -> Parts,
    ) -> Result<Parts> {
        let operands =
            operands.into_iter().map(|it| Ok((it.ty().lanes(), self.parts(it)?))).collect::<Result<Vec<_>>>()?;
        let count = operands.iter().map(|((_, count), _)| *count).max().unwrap_or(1);
        let mut result = Parts::new();
        for index in 0..count {
            let lane_of = |((ty, count), parts): &((Ty<'m>, usize), Parts)| {
                let width = parts.len() / count;
                Lane { ty: *ty, parts: parts[index % count * width..][..width].into() }
            };
            result.extend(each(&mut self.b, &operands.iter().map(lane_of).collect::<Vec<_>>()));
        }
        Ok(result)
    }

    /// Private memory of the function.
    pub fn allocate(&mut self, layout: Layout) -> Value {
        self.b.function.add_to_entry(Op::Alloca(layout), FLAT)
    }
}

/// One lane of an operand.
pub struct Lane<'m> {
    pub ty: Ty<'m>,
    pub parts: Parts,
}

impl Lane<'_> {
    pub fn int(&self, b: &mut Builder) -> Int {
        parts::to_bits(b, self.ty, &self.parts)
    }

    /// Of a float, a bool or a pointer.
    pub fn value(&self) -> Value {
        self.parts[0]
    }
}

pub fn unsupported(value: llvm::Value) -> Refusal {
    Refusal::new(format!("this is not supported in device code: {}", value.to_text().trim()))
}
