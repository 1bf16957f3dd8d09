//! `alloca` with a size that is known only at run time. OpenCL has none, so it takes from the far end of the stack that
//! recursion uses from the start. A function gives back what it took when it returns.

use kernel_ir::{Binary, Builder, Compare, Layout, Op, Symbol, Type, Value};
use smallvec::smallvec;

use super::Result;
use super::function::Translator;
use super::parts::Parts;
use crate::error::Refusal;
use crate::llvm::{self, Opcode};
use crate::prepare::library;
use crate::scalar;

/// That of the stack, and of its size.
const ALIGN: u32 = 16;

/// One outside the entry block gives new memory each time that it runs.
pub fn is_dynamic(inst: llvm::Value) -> bool {
    inst.is(Opcode::LLVMAlloca) && (inst.operand(0).as_u64().is_none() || !inst.is_in_entry_block())
}

/// How many bytes are taken.
pub fn save(b: &mut Builder) -> Value {
    let taken = scalar::address_of(b, Symbol::StackTaken);
    b.load(Type::I32, taken)
}

pub fn restore(b: &mut Builder, bytes: Value) {
    let taken = scalar::address_of(b, Symbol::StackTaken);
    b.store(taken, bytes);
}

impl<'m> Translator<'_, 'm> {
    pub fn dynamic_alloca(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        if inst.align() > ALIGN {
            return Err(Refusal::new(format!("alloca aligns to at most {ALIGN} bytes")));
        }
        let count = self.int(inst.operand(0))?.resize_as(&mut self.b, 64, false).limbs[0];
        let element = self.importer.layout.size(inst.allocated_type()).max(1);
        let overflow = self.importer.reach(self.importer.hook(library::STACK_OVERFLOW), Some((inst, self.id)));

        let b = &mut self.b;
        // Recursion brings its top up to date before this instruction.
        let size = b.emit(Op::StackSize, Type::I32, &[]);
        let (top, taken) = (scalar::address_of(b, Symbol::StackTop), save(b));
        let (top, end) = (b.load(Type::I32, top), b.binary(Binary::Sub, size, taken));
        let room = b.binary(Binary::Sub, end, top);
        let room = b.binary_with(Binary::UDiv, room, element.min(u32::MAX.into()));
        let room = b.resize(room, Type::I64);
        let (is_full, full, fits) =
            (b.compare(Compare::ULt, room, count), b.function.add_block(), b.function.add_block());
        b.branch(is_full, full, fits);
        b.function.at(full).emit(Op::Call(overflow), Type::Void, &[]);
        b.block = fits;

        let count = b.resize(count, Type::I32);
        let bytes = b.binary_with(Binary::Mul, count, element);
        let start = b.binary(Binary::Sub, end, bytes);
        let start = b.binary_with(Binary::And, start, (!(ALIGN - 1)).into());
        let taken = b.binary(Binary::Sub, size, start);
        restore(b, taken);
        let stack = scalar::address_of(b, Symbol::Stack);
        Ok(smallvec![b.offset(stack, start, 1)])
    }

    /// LLVM puts these around an inlined function that allocates. The token is the address of a saved count.
    pub fn stack_save(&mut self) -> Parts {
        let (token, taken) = (self.allocate(Layout::new(4, 4)), save(&mut self.b));
        self.b.store(token, taken);
        smallvec![token]
    }

    pub fn stack_restore(&mut self, call: llvm::Value<'m>) -> Result<Parts> {
        let token = self.scalar(call.operand(0))?;
        let taken = self.b.load(Type::I32, token);
        restore(&mut self.b, taken);
        Ok(Parts::new())
    }
}
