//! Writing a function in LLVM's text form.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use crate::llvm::{self, Shape};

/// clang's address space for pointers to anywhere.
const GENERIC: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ty {
    Void,
    Int(u32),
    Float(u32),
    BFloat,
    Pointer,
    /// Of integers: their bits and their number.
    Vector(u32, u32),
}

impl Ty {
    pub const BOOL: Self = Self::Int(1);
    pub const I32: Self = Self::Int(32);
    pub const I64: Self = Self::Int(64);

    pub fn of(ty: llvm::Ty) -> Option<Self> {
        Some(match ty.shape() {
            Shape::Void => Self::Void,
            Shape::Int(bits) => Self::Int(bits),
            Shape::Half => Self::Float(16),
            Shape::BFloat => Self::BFloat,
            Shape::Float => Self::Float(32),
            Shape::Double => Self::Float(64),
            Shape::Pointer(GENERIC) => Self::Pointer,
            Shape::Vector(lane, lanes) if let Shape::Int(bits) = lane.shape() => Self::Vector(bits, lanes),
            _ => return None,
        })
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Void => 0,
            Self::Int(bits) | Self::Float(bits) => bits,
            Self::BFloat => 16,
            Self::Pointer => 64,
            Self::Vector(bits, lanes) => bits * lanes,
        }
    }

    pub fn constant(self, number: impl Display) -> Value {
        Value { ty: self, name: number.to_string() }
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Float(16) => f.write_str("half"),
            Self::Float(32) => f.write_str("float"),
            Self::Float(_) => f.write_str("double"),
            Self::BFloat => f.write_str("bfloat"),
            Self::Pointer => write!(f, "ptr addrspace({GENERIC})"),
            Self::Vector(bits, lanes) => write!(f, "<{lanes} x i{bits}>"),
        }
    }
}

/// It is displayed with its type.
#[derive(Clone)]
pub struct Value {
    pub ty: Ty,
    pub name: String,
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}

/// The lines that declare what the functions of a module call.
pub type Declarations = BTreeSet<String>;

#[derive(Default)]
pub struct Code {
    /// What the entry block holds.
    pub prologue: Vec<String>,
    pub lines: Vec<String>,
    pub declarations: Declarations,
    names: u32,
}

pub fn join(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|it| it.to_string())).join(", ")
}

impl Code {
    pub fn fresh_name(&mut self) -> String {
        self.names += 1;
        format!("t{}", self.names)
    }

    pub fn emit(&mut self, ty: Ty, instruction: String) -> Value {
        let name = format!("%{}", self.fresh_name());
        self.lines.push(if ty == Ty::Void { instruction } else { format!("{name} = {instruction}") });
        Value { ty, name }
    }

    /// Ends the block with a jump, and starts another.
    pub fn jump(&mut self, target: &str, next: &str) {
        self.lines.extend([format!("br label %{target}"), format!("{next}:")]);
    }

    /// Of a primitive, or of a function of the device library.
    pub fn call(&mut self, result: Ty, name: &str, args: &[Value]) -> Value {
        let params = join(args.iter().map(|it| it.ty));
        self.declarations.insert(format!("declare spir_func {result} @\"{name}\"({params}) convergent nounwind"));
        self.emit(result, format!("call spir_func {result} @\"{name}\"({})", join(args)))
    }

    /// LLVM declares those itself.
    pub fn intrinsic(&mut self, result: Ty, name: &str, args: &[Value]) -> Value {
        self.emit(result, format!("call {result} @llvm.{name}({})", join(args)))
    }

    pub fn binary(&mut self, op: &str, x: &Value, y: &Value) -> Value {
        self.emit(x.ty, format!("{op} {x}, {}", y.name))
    }

    /// `op` is as in `icmp slt`.
    pub fn compare(&mut self, op: &str, x: &Value, y: &Value) -> Value {
        self.emit(Ty::BOOL, format!("{op} {x}, {}", y.name))
    }

    pub fn select(&mut self, condition: &Value, if_true: &Value, if_false: &Value) -> Value {
        self.emit(if_true.ty, format!("select {condition}, {if_true}, {if_false}"))
    }

    /// Gives `x` itself if it has the type already.
    pub fn cast(&mut self, op: &str, x: &Value, ty: Ty) -> Value {
        if x.ty == ty { x.clone() } else { self.emit(ty, format!("{op} {x} to {ty}")) }
    }

    /// The same bits as another type.
    pub fn reinterpret(&mut self, x: &Value, ty: Ty) -> Value {
        if x.ty == ty {
            return x.clone();
        }
        let bits = self.cast(if x.ty == Ty::Pointer { "ptrtoint" } else { "bitcast" }, x, Ty::Int(x.ty.bits()));
        self.cast(if ty == Ty::Pointer { "inttoptr" } else { "bitcast" }, &bits, ty)
    }

    /// The bits of any value, truncated or extended.
    pub fn resize(&mut self, x: &Value, bits: u32, is_signed: bool) -> Value {
        let (x, extension) = (self.reinterpret(x, Ty::Int(x.ty.bits())), if is_signed { "sext" } else { "zext" });
        self.cast(if bits < x.ty.bits() { "trunc" } else { extension }, &x, Ty::Int(bits))
    }

    /// Of a signed integer.
    pub fn clamp(&mut self, x: &Value, bits: u32, is_signed: bool) -> Value {
        let least = if is_signed { -1_i128 << (bits - 1) } else { 0 };
        let raised = self.intrinsic(x.ty, "smax", &[x.clone(), x.ty.constant(least)]);
        self.intrinsic(x.ty, "smin", &[raised, x.ty.constant(least + (1 << bits) - 1)])
    }

    /// Into equal parts, from the lowest bits.
    pub fn split(&mut self, x: &Value, part: Ty) -> Vec<Value> {
        let whole = self.reinterpret(x, Ty::Int(x.ty.bits()));
        let at = |start| {
            let lowest = self.binary("lshr", &whole, &whole.ty.constant(start));
            let bits = self.resize(&lowest, part.bits(), false);
            self.reinterpret(&bits, part)
        };
        (0..x.ty.bits()).step_by(part.bits() as usize).map(at).collect()
    }

    /// As `split`, in the form that suits a vector in memory.
    pub fn elements(&mut self, x: &Value, bits: u32) -> Vec<Value> {
        let vector = self.cast("bitcast", x, Ty::Vector(bits, x.ty.bits() / bits));
        (0..x.ty.bits() / bits)
            .map(|lane| self.emit(Ty::Int(bits), format!("extractelement {vector}, i32 {lane}")))
            .collect()
    }

    /// The inverse of `elements`.
    pub fn vector(&mut self, elements: &[Value]) -> Value {
        let bits = elements[0].ty.bits();
        let ty = Ty::Vector(bits, elements.len() as u32);
        elements.iter().enumerate().fold(ty.constant("poison"), |vector, (lane, element)| {
            let element = self.reinterpret(element, Ty::Int(bits));
            self.emit(ty, format!("insertelement {vector}, {element}, i32 {lane}"))
        })
    }

    /// The inverse of `split`, to an integer.
    pub fn concatenate(&mut self, parts: &[Value]) -> Value {
        let (bits, total) = (parts[0].ty.bits(), Ty::Int(parts[0].ty.bits() * parts.len() as u32));
        (0..).zip(parts).fold(total.constant(0), |whole, (index, part)| {
            let wide = self.resize(part, total.bits(), false);
            let placed = self.binary("shl", &wide, &total.constant(index * bits));
            self.binary("or", &whole, &placed)
        })
    }
}
