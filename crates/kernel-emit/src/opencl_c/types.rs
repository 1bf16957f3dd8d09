//! The names of types, and constants.

use kernel_ir::{Layout, Space, Type};

pub fn name(ty: Type) -> String {
    match ty {
        Type::Void => "void".into(),
        Type::Bool => "bool".into(),
        Type::I8 | Type::I16 | Type::I32 | Type::I64 => format!("u{}", signed(ty)),
        Type::F16 => "half".into(),
        Type::F32 => "float".into(),
        Type::F64 => "double".into(),
        Type::Vector { bits, lanes } => format!("{}{lanes}", name(Type::int(bits.into()))),
        Type::Tuple(_) => panic!("each result has a variable of its own"),
        Type::Ptr(space) => pointer(space, "uchar"),
    }
}

pub fn signed(ty: Type) -> &'static str {
    match ty {
        Type::I8 => "char",
        Type::I16 => "short",
        Type::I32 => "int",
        Type::I64 => "long",
        _ => panic!("{ty:?} is not an integer type"),
    }
}

/// The twin of a type that may alias any other. The prelude declares it.
pub fn aliasing(ty: Type) -> String {
    format!("any_{}", name(ty))
}

pub fn pointer(space: Space, pointee: &str) -> String {
    let qualifier = match space {
        Space::Global => "global",
        Space::Shared => "local",
        Space::Private => "private",
        Space::Flat => panic!("OpenCL C 1.2 has no generic pointers"),
    };
    format!("{qualifier} {pointee}*")
}

pub fn memory(name: &str, layout: Layout) -> String {
    format!("uchar {name}[{}] __attribute__((aligned({})))", layout.size, layout.align)
}

/// An expression of exactly this type, which binds as tightly as a cast.
pub fn constant(ty: Type, bits: u64) -> String {
    let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits));
    match ty {
        Type::Bool => (bits != 0).to_string(),
        Type::I32 => format!("{bits}u"),
        Type::I64 => format!("{bits}ul"),
        // Rust prints the shortest decimal that reads back as the same number.
        Type::F32 if single.is_normal() || bits == 0 => format!("({single:?}f)"),
        Type::F64 if double.is_normal() || bits == 0 => format!("({double:?})"),
        Type::F16 | Type::F32 | Type::F64 => format!("as_{}({})", name(ty), constant(Type::int(ty.bits()), bits)),
        _ => format!("({}){bits}", name(ty)),
    }
}
