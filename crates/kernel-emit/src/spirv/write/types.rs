//! Types and constants, each declared once, with the capability that it needs.

use kernel_ir::{Layout, Space, Type};
use rspirv::spirv::{Capability, Op as Opcode, StorageClass};

use super::{Id, Writer};
use crate::spirv::encoding::{SPACES, encode};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TypeKey {
    Void,
    Bool,
    Int(u32),
    Float(u32),
    Vector(Id, u32),
    /// Element type, and the constant that holds the length.
    Array(Id, Id),
    Struct(Id),
    Pointer(StorageClass, Id),
    Function(Id, Vec<Id>),
}

impl TypeKey {
    fn declaration(&self) -> (Opcode, Vec<u32>) {
        match *self {
            Self::Void => (Opcode::TypeVoid, vec![]),
            Self::Bool => (Opcode::TypeBool, vec![]),
            Self::Int(bits) => (Opcode::TypeInt, vec![bits, 0]),
            Self::Float(bits) => (Opcode::TypeFloat, vec![bits]),
            Self::Vector(lane, lanes) => (Opcode::TypeVector, vec![lane, lanes]),
            Self::Array(element, length) => (Opcode::TypeArray, vec![element, length]),
            Self::Struct(member) => (Opcode::TypeStruct, vec![member]),
            Self::Pointer(class, pointee) => (Opcode::TypePointer, vec![class as u32, pointee]),
            Self::Function(result, ref params) => (Opcode::TypeFunction, [&[result], &params[..]].concat()),
        }
    }

    fn capability(&self) -> Option<Capability> {
        match self {
            Self::Int(8) => Some(Capability::Int8),
            Self::Int(16) => Some(Capability::Int16),
            Self::Int(64) => Some(Capability::Int64),
            Self::Float(16) => Some(Capability::Float16),
            Self::Float(64) => Some(Capability::Float64),
            _ => None,
        }
    }
}

impl Writer {
    pub fn intern(&mut self, key: TypeKey) -> Id {
        if let Some(&id) = self.types.get(&key) {
            return id;
        }
        if let Some(capability) = key.capability() {
            self.require(capability);
        }
        let (id, (opcode, operands)) = (self.fresh_id(), key.declaration());
        self.globals.push(opcode, &[&[id], &operands]);
        self.types.insert(key, id);
        id
    }

    pub fn value_type(&mut self, ty: Type) -> Id {
        let key = match ty {
            Type::Void => TypeKey::Void,
            Type::Bool => TypeKey::Bool,
            Type::I8 | Type::I16 | Type::I32 | Type::I64 => TypeKey::Int(ty.bits()),
            Type::F16 | Type::F32 | Type::F64 => TypeKey::Float(ty.bits()),
            Type::Vector { bits, lanes } => TypeKey::Vector(self.intern(TypeKey::Int(bits.into())), lanes.into()),
            Type::Ptr(space) => return self.pointer_type(space, Type::I8),
            Type::Tuple(_) => panic!("only operations for OpenCL C have several results"),
        };
        self.intern(key)
    }

    pub fn pointer_type(&mut self, space: Space, pointee: Type) -> Id {
        let pointee = self.value_type(pointee);
        self.pointer_to(space, pointee)
    }

    pub fn pointer_to(&mut self, space: Space, pointee: Id) -> Id {
        self.intern(TypeKey::Pointer(encode(SPACES, space).expect("no pointer is flat"), pointee))
    }

    /// An array of the widest integers that the alignment allows, since some drivers align by type alone.
    pub fn memory_type(&mut self, layout: Layout) -> Id {
        let unit = if layout.align < 16 { Type::int(layout.align * 8) } else { Type::Vector { bits: 32, lanes: 4 } };
        let (element, length) = (self.value_type(unit), self.word(layout.size / unit.bytes()));
        self.intern(TypeKey::Array(element, length))
    }

    /// A type of this many bytes, for pointers to step over.
    pub fn stride_type(&mut self, bytes: u32) -> Id {
        match bytes {
            1 | 2 | 4 | 8 => self.value_type(Type::int(bytes * 8)),
            _ => self.memory_type(Layout::new(bytes, 1)),
        }
    }

    pub fn constant(&mut self, ty: Type, bits: u64) -> Id {
        if let Some(&id) = self.constants.get(&(ty, bits)) {
            return id;
        }
        let head = [self.value_type(ty), self.fresh_id()];
        let words = [bits as u32, (bits >> 32) as u32];
        match ty {
            Type::Bool if bits == 0 => self.globals.push(Opcode::ConstantFalse, &[&head]),
            Type::Bool => self.globals.push(Opcode::ConstantTrue, &[&head]),
            Type::Ptr(_) | Type::Vector { .. } => self.globals.push(Opcode::ConstantNull, &[&head]),
            _ => self.globals.push(Opcode::Constant, &[&head, &words[..ty.bits().div_ceil(32) as usize]]),
        }
        self.constants.insert((ty, bits), head[1]);
        head[1]
    }

    /// A 32-bit constant, as lengths, scopes and memory semantics are given.
    pub fn word(&mut self, value: u32) -> Id {
        self.constant(Type::I32, value.into())
    }
}
