//! PTX's types, and the list of modifiers in which an instruction names them.

use super::{Result, Ty};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bits,
    Unsigned,
    Signed,
    Float,
    BFloat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    /// Of one lane. A predicate has 1.
    pub bits: u32,
    /// 2 for `f16x2` and `bf16x2`.
    pub lanes: u32,
}

impl Type {
    pub fn from_name(name: &str) -> Option<Self> {
        let (lane, lanes) = name.strip_suffix("x2").map_or((name, 1), |lane| (lane, 2));
        let (kind, bits) = match (lane.split_at_checked(1)?, lanes) {
            (("p", "red"), 1) => (Kind::Bits, "1"),
            (("b", "f16"), _) => (Kind::BFloat, "16"),
            (("f", bits @ "16"), _) | (("f", bits @ ("32" | "64")), 1) => (Kind::Float, bits),
            (("b", bits @ ("8" | "16" | "32" | "64" | "128")), 1) => (Kind::Bits, bits),
            (("u", bits @ ("8" | "16" | "32" | "64")), 1) => (Kind::Unsigned, bits),
            (("s", bits @ ("8" | "16" | "32" | "64")), 1) => (Kind::Signed, bits),
            _ => return None,
        };
        Some(Self { kind, bits: bits.parse().ok()?, lanes })
    }

    pub fn lane_name(self) -> String {
        let prefix = match self.kind {
            Kind::Bits => "b",
            Kind::Unsigned => "u",
            Kind::Signed => "s",
            Kind::Float => "f",
            Kind::BFloat => "bf",
        };
        format!("{prefix}{}", self.bits)
    }

    pub fn is_float(self) -> bool {
        matches!(self.kind, Kind::Float | Kind::BFloat)
    }

    pub fn is_signed(self) -> bool {
        self.kind == Kind::Signed
    }

    pub fn lane(self) -> Ty {
        match (self.kind, self.bits) {
            (Kind::BFloat, _) => Ty::BFloat,
            (Kind::Float, bits) => Ty::Float(bits),
            (_, bits) => Ty::Int(bits),
        }
    }

    /// A pair is one integer.
    pub fn whole(self) -> Ty {
        if self.lanes == 1 { self.lane() } else { Ty::Int(self.bits * self.lanes) }
    }
}

/// Those that an instruction has yet to account for. One that is left over makes it unsupported.
pub struct Modifiers<'t>(pub Vec<&'t str>);

impl<'t> Modifiers<'t> {
    pub fn take_if<T>(&mut self, meaning: impl Fn(&'t str) -> Option<T>) -> Option<T> {
        let (index, found) = self.0.iter().enumerate().find_map(|(index, word)| Some((index, meaning(word)?)))?;
        self.0.remove(index);
        Some(found)
    }

    pub fn take_any(&mut self, words: &[&str]) -> Option<&'t str> {
        self.take_if(|word| words.contains(&word).then_some(word))
    }

    pub fn take(&mut self, word: &str) -> bool {
        self.take_any(&[word]).is_some()
    }

    /// The first that is left.
    pub fn take_type(&mut self) -> Result<Type> {
        self.take_if(Type::from_name).ok_or_else(unsupported)
    }
}

/// The end of a sentence that names an instruction.
pub fn unsupported() -> String {
    "is not supported".into()
}
