use strum::{Display, EnumString};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Space {
    Global,
    Shared,
    Private,
    /// Not known yet. Only the compiler sees these: no SPIR-V that we write has a generic pointer.
    Flat,
}

/// Integers have no sign; operations do. `Bool` and pointers are never loaded or stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    Void,
    Bool,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
    Ptr(Space),
    /// Integers that are loaded or stored at once, or that a `Matrix` gives. See `Pack` and `Lane`.
    Vector {
        bits: u8,
        lanes: u8,
    },
    /// The results of an instruction that has several. Only `Result` takes one. Only the runtime makes these.
    Tuple(Tuple),
}

/// Four bits for each member, from the lowest: one more than its index in [`Tuple::MEMBERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tuple(u32);

impl Tuple {
    const MEMBERS: [Type; 8] = [Type::Bool, Type::I8, Type::I16, Type::I32, Type::I64, Type::F16, Type::F32, Type::F64];

    /// Of two to eight numbers or bools.
    pub fn new(members: &[Type]) -> Option<Self> {
        let add = |codes: u32, ty: &Type| Some(codes << 4 | (Self::MEMBERS.iter().position(|it| it == ty)? as u32 + 1));
        (2..=8).contains(&members.len()).then(|| members.iter().rev().try_fold(0, add).map(Self))?
    }

    pub fn members(self) -> impl Iterator<Item = Type> {
        (0..8).map_while(move |index| Some(Self::MEMBERS[(self.0 >> (4 * index) & 15).checked_sub(1)? as usize]))
    }
}

impl Type {
    /// The integer type of 8, 16, 32 or 64 bits.
    pub fn int(bits: u32) -> Self {
        match bits {
            8 => Self::I8,
            16 => Self::I16,
            32 => Self::I32,
            64 => Self::I64,
            _ => panic!("no integer type has {bits} bits"),
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Void | Self::Tuple(_) => 0,
            Self::Bool => 1,
            Self::I8 => 8,
            Self::I16 | Self::F16 => 16,
            Self::I32 | Self::F32 => 32,
            Self::I64 | Self::F64 | Self::Ptr(_) => 64,
            Self::Vector { bits, lanes } => u32::from(bits) * u32::from(lanes),
        }
    }

    pub fn bytes(self) -> u32 {
        self.bits().div_ceil(8)
    }

    pub fn is_int(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    /// The type as which memory holds it.
    pub fn stored(self) -> Self {
        match self {
            Self::Bool => Self::I8,
            Self::Ptr(_) => Self::I64,
            _ => self,
        }
    }

    /// The space that a pointer type points into.
    pub fn space(self) -> Option<Space> {
        if let Self::Ptr(space) = self { Some(space) } else { None }
    }

    /// All of the type's bits set, up to 64.
    pub fn mask(self) -> u64 {
        u64::MAX >> 64_u32.saturating_sub(self.bits())
    }

    /// Reads the low bits of `bits` as a signed number of this type.
    pub fn signed(self, bits: u64) -> i64 {
        let unused = 64 - self.bits();
        (bits << unused) as i64 >> unused
    }
}

/// Untyped memory. The size is a multiple of the alignment, and never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub size: u32,
    pub align: u32,
}

impl Layout {
    pub fn new(size: u32, align: u32) -> Self {
        Self { size: size.max(1).next_multiple_of(align), align }
    }
}
