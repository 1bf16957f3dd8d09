//! The functions of include/hip/detail/primitives.h, without their prefix `__hipspv_`.

use kernel_ir::{Math, Op, Query, Space, Symbol, Warp};
use smallvec::smallvec;

use super::Result;
use super::function::{Translator, result_type};
use super::parts::{self, Parts};
use crate::error::Refusal;
use crate::llvm;

/// The primitives that are one instruction, with the call's arguments and result.
fn instruction(name: &str) -> Option<Op> {
    Some(match name {
        "barrier" => Op::Barrier,
        "clock" => Op::Clock,
        "permute_bytes" => Op::PermuteBytes,
        "exit" => Op::Exit,
        "is_shared" => Op::IsIn(Space::Shared),
        "is_private" => Op::IsIn(Space::Private),
        "report_buffer" => Op::Symbol(Symbol::Report),
        "heap" => Op::Symbol(Symbol::Heap),
        "grid_state" => Op::Symbol(Symbol::GridState),
        _ if let Some(op) = Warp::from_name(name) => Op::Warp(op),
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
        let result = if let Some(op) = instruction(name) {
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
}
