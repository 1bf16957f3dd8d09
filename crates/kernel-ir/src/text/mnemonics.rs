//! How types, operations and flags are spelt, in both directions.

use std::fmt::{self, Display, Formatter};

use super::lexer::quoted;
use crate::{Flags, FunctionId, Layout, Math, Op, Symbol, Tuple, Type, Warp};

const AXES: [&str; 3] = ["x", "y", "z"];

const SCALARS: [(Type, &str); 9] = [
    (Type::Void, "void"),
    (Type::Bool, "bool"),
    (Type::I8, "i8"),
    (Type::I16, "i16"),
    (Type::I32, "i32"),
    (Type::I64, "i64"),
    (Type::F16, "f16"),
    (Type::F32, "f32"),
    (Type::F64, "f64"),
];

/// The operations without attributes.
const PLAIN: [(Op, &str); 15] = [
    (Op::Select, "select"),
    (Op::PermuteBytes, "permute_bytes"),
    (Op::SineAndCosine, "sincos"),
    (Op::Pack, "pack"),
    (Op::Barrier, "barrier"),
    (Op::Warp(Warp::Yield), "yield"),
    (Op::Clock, "clock"),
    (Op::Sleep, "sleep"),
    (Op::Stack, "stack"),
    (Op::StackSize, "stack_size"),
    (Op::PtxCapability, "ptx_capability"),
    (Op::SharedAddress, "shared_address"),
    (Op::SharedPointer, "shared_pointer"),
    (Op::Exit, "exit"),
    (Op::Cut, "cut"),
];

pub const FLAGS: [(Flags, &str); 7] = [
    (Flags::NO_SIGNED_WRAP, "nsw"),
    (Flags::NO_UNSIGNED_WRAP, "nuw"),
    (Flags::IN_BOUNDS, "inbounds"),
    (Flags::VOLATILE, "volatile"),
    (Flags::CONTRACT, "contract"),
    (Flags::SHARED_ONLY, "shared_only"),
    (Flags::CHECKED, "checked"),
];

pub fn named<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    table.iter().find(|row| row.1 == name).map(|row| row.0)
}

fn name_of<T: PartialEq>(table: &[(T, &'static str)], item: &T) -> Option<&'static str> {
    table.iter().find(|row| row.0 == *item).map(|row| row.1)
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Ptr(space) => write!(f, "{space}*"),
            Self::Vector { bits, lanes } => write!(f, "i{bits}x{lanes}"),
            Self::Tuple(tuple) => f.write_str(&Vec::from_iter(tuple.members().map(|ty| ty.to_string())).join("+")),
            scalar => f.write_str(name_of(&SCALARS, scalar).expect("every scalar is listed")),
        }
    }
}

pub fn parse_type(word: &str) -> Option<Type> {
    if word.contains('+') {
        return Tuple::new(&word.split('+').map(parse_type).collect::<Option<Vec<_>>>()?).map(Type::Tuple);
    }
    let vector = || {
        let (lane, lanes) = word.split_once('x')?;
        let bits = named(&SCALARS, lane).filter(|lane| lane.is_int())?.bits() as u8;
        Some(Type::Vector { bits, lanes: lanes.parse().ok()? })
    };
    named(&SCALARS, word).or_else(|| word.strip_suffix('*')?.parse().ok().map(Type::Ptr)).or_else(vector)
}

impl Display for Op {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            op if let Some(name) = name_of(&PLAIN, &op) => f.write_str(name),
            Self::Unary(op) => op.fmt(f),
            Self::Binary(op) => op.fmt(f),
            Self::Compare(op) => op.fmt(f),
            Self::Cast(op) => op.fmt(f),
            Self::Math(function) => f.write_str(function.name()),
            Self::Warp(op) => f.write_str(op.name()),
            Self::Matrix(op) => op.fmt(f),
            Self::Copy(op) => f.write_str(op.name()),
            Self::Lane(lane) => write!(f, "lane.{lane}"),
            Self::Result(index) => write!(f, "result.{index}"),
            Self::Offset { scale } => write!(f, "offset.{scale}"),
            Self::Alloca(Layout { size, align }) => write!(f, "alloca.{size}.{align}"),
            Self::SharedVariable(index) => write!(f, "shared.{index}"),
            Self::Load { align } => write!(f, "load.{align}"),
            Self::Store { align } => write!(f, "store.{align}"),
            Self::Atomic(op, scope) => write!(f, "atomic.{op}.{scope}"),
            Self::Fence(scope) => write!(f, "fence.{scope}"),
            Self::Query(query, axis) => write!(f, "{query}.{}", AXES.get(usize::from(axis)).unwrap_or(&"?")),
            Self::Call(callee) => write!(f, "call.{}", callee.0),
            Self::Ptx { text, pure } => write!(f, "ptx{} {}", if pure { ".pure" } else { "" }, quoted(text)),
            Self::SubGroup { op, size } => write!(f, "sub_group.{op}.{size}"),
            Self::Symbol(mut symbol) => {
                write!(f, "symbol.{symbol}")?;
                symbol.index_mut().map_or(Ok(()), |index| write!(f, ".{index}"))
            }
            Self::IsIn(space) => write!(f, "is_in.{space}"),
            Self::GetVariable(id) => write!(f, "get.{id}"),
            Self::SetVariable(id) => write!(f, "set.{id}"),
            Self::Probe(kind) => write!(f, "probe.{kind}"),
            // No block lists these, but a verifier's message may.
            other => write!(f, "{other:?}"),
        }
    }
}

/// The text of a `Ptx` is left empty.
pub fn parse_op(word: &str) -> Option<Op> {
    Some(match word.split('.').collect::<Vec<_>>()[..] {
        ["ptx"] => Op::Ptx { text: "", pure: false },
        ["ptx", "pure"] => Op::Ptx { text: "", pure: true },
        [name] => named(&PLAIN, name)
            .or_else(|| name.parse().ok().map(Op::Unary))
            .or_else(|| name.parse().ok().map(Op::Binary))
            .or_else(|| name.parse().ok().map(Op::Compare))
            .or_else(|| name.parse().ok().map(Op::Cast))
            .or_else(|| Math::from_name(name).map(Op::Math))
            .or_else(|| Op::from_family_name(name))?,
        ["lane", lane] => Op::Lane(lane.parse().ok()?),
        ["result", index] => Op::Result(index.parse().ok()?),
        ["offset", scale] => Op::Offset { scale: scale.parse().ok()? },
        ["alloca", size, align] => Op::Alloca(Layout { size: size.parse().ok()?, align: align.parse().ok()? }),
        ["shared", index] => Op::SharedVariable(index.parse().ok()?),
        ["load", align] => Op::Load { align: align.parse().ok()? },
        ["store", align] => Op::Store { align: align.parse().ok()? },
        ["atomic", op, scope] => Op::Atomic(op.parse().ok()?, scope.parse().ok()?),
        ["fence", scope] => Op::Fence(scope.parse().ok()?),
        ["call", callee] => Op::Call(FunctionId(callee.parse().ok()?)),
        ["sub_group", op, size] => Op::SubGroup { op: op.parse().ok()?, size: size.parse().ok()? },
        ["symbol", name] => Op::Symbol(name.parse().ok()?),
        ["symbol", name, index] => {
            let mut symbol: Symbol = name.parse().ok()?;
            *symbol.index_mut()? = index.parse().ok()?;
            Op::Symbol(symbol)
        }
        ["is_in", space] => Op::IsIn(space.parse().ok()?),
        ["get", id] => Op::GetVariable(id.parse().ok()?),
        ["set", id] => Op::SetVariable(id.parse().ok()?),
        ["probe", kind] => Op::Probe(kind.parse().ok()?),
        [query, axis] => Op::Query(query.parse().ok()?, AXES.iter().position(|&it| it == axis)? as u8),
        _ => return None,
    })
}
