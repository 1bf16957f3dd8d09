//! The functions of include/hip/detail/primitives.h, without their prefix `__hipspv_`.

use kernel_ir::{Binary, Flags, Math, Matrix, Op, Query, Space, Symbol, Type};
use smallvec::smallvec;

use super::function::{Translator, result_type};
use super::parts::{self, Parts};
use super::{Access, Result};
use crate::error::Refusal;
use crate::llvm;

/// The primitives that are one instruction, with the call's arguments and result.
fn instruction(name: &str) -> Option<Op> {
    Some(match name {
        "barrier" => Op::Barrier,
        "clock" => Op::Clock,
        "sleep" => Op::Sleep,
        "permute_bytes" => Op::PermuteBytes,
        "sdot" => Op::Binary(Binary::SDot),
        "udot" => Op::Binary(Binary::UDot),
        "sudot" => Op::Binary(Binary::SUDot),
        "exit" => Op::Exit,
        "is_shared" => Op::IsIn(Space::Shared),
        "is_private" => Op::IsIn(Space::Private),
        "report_buffer" => Op::Symbol(Symbol::Report),
        "heap" => Op::Symbol(Symbol::Heap),
        "grid_state" => Op::Symbol(Symbol::GridState),
        "launch_queue" => Op::Symbol(Symbol::LaunchQueue),
        "last_error" => Op::Symbol(Symbol::LastError),
        "named_barriers" => Op::Symbol(Symbol::NamedBarriers),
        "shared_address" => Op::SharedAddress,
        "shared_pointer" => Op::SharedPointer,
        "ptx_capability" => Op::PtxCapability,
        _ if let Some(op) = Op::from_family_name(name) => op,
        // The name ends in the type, as in math_erf_f32.
        _ => Op::Math(Math::from_name(name.strip_prefix("math_")?.rsplit_once('_')?.0)?),
    })
}

fn query(name: &str) -> Option<Query> {
    Some(match name {
        "thread_index" => Query::ThreadIndex,
        "block_index" => Query::BlockIndex,
        "block_size" => Query::BlockSize,
        "grid_size" => Query::GridSize,
        _ => return None,
    })
}

impl<'m> Translator<'_, 'm> {
    /// `None` if no primitive has this name.
    pub fn primitive(&mut self, call: llvm::Value<'m>, name: &str) -> Result<Option<Parts>> {
        let results = parts::types(call.ty())?;
        let ty = result_type(&results);
        if name == "load_pair" || name == "store_pair" {
            return self.access_pair(call).map(Some);
        }
        let result = if let Some(op) = Matrix::from_name(name) {
            let args = self.flatten(call.arguments())?;
            let words = self.b.emit(Op::Matrix(op), op.result(), &args);
            return Ok(Some(self.b.unpack(words).into()));
        } else if let Some(op) = instruction(name) {
            let args = self.flatten(call.arguments())?;
            self.b.emit(op, ty, &args)
        } else if let Some(query) = query(name) {
            let dimension = call.operand(0).as_u64().filter(|&dimension| dimension < 3);
            let dimension = dimension.ok_or_else(|| Refusal::new("a launch coordinate needs a constant dimension"))?;
            self.b.emit(Op::Query(query, dimension as u8), ty, &[])
        } else if name == "warp_size" {
            self.b.constant(ty, self.importer.warp_size.into())
        } else {
            return Ok(None);
        };
        Ok(Some(smallvec![result; results.len()]))
    }

    /// Any other vector would become one access for each lane.
    fn access_pair(&mut self, call: llvm::Value<'m>) -> Result<Parts> {
        let args = self.flatten(call.arguments())?;
        let access = Access { flags: Flags::VOLATILE, ..Access::aligned(args[0], 16) };
        if args.len() == 1 {
            let pair = access.load(&mut self.b, Type::Vector { bits: 64, lanes: 2 });
            return Ok(self.b.unpack(pair).into());
        }
        let pair = self.b.pack(&args[1..]);
        access.store(&mut self.b, pair);
        Ok(Parts::new())
    }
}
