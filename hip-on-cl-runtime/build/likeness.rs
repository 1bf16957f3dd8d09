//! Whether an argument of a CUDA function means the same, bit for bit, to its HIP twin.

use std::collections::HashMap;

use cuda_names::{API, Table, unnumbered};

use crate::declarations::{Declarations, Member, Shape};

pub struct Apis {
    pub cuda: Declarations,
    pub hip: Declarations,
    twins: HashMap<String, String>,
    hip_values: HashMap<String, u32>,
}

/// How an argument gets from CUDA's function to HIP's.
pub enum Passing {
    AsItIs,
    /// An enumerator that HIP numbers otherwise, with both numbers of each.
    Renumbered(Vec<(u32, u32)>),
    /// A pointer to an answer that begins with HIP's.
    Cleared,
    /// A pointer to a struct that is laid out otherwise.
    Converted {
        is_answer: bool,
    },
}

impl Apis {
    pub fn new(cuda: Declarations, hip: Declarations) -> Self {
        let twins = API.iter().flat_map(Table::entries).filter_map(|it| Some((it.cuda, it.hip?))).collect();
        let hip_values = hip.enumerations.values().flatten().cloned().collect();
        Self { cuda, hip, twins, hip_values }
    }

    /// The symbol of a function's twin.
    pub fn twin(&self, function: &str) -> Option<String> {
        let name = self.twins.get(function).or_else(|| self.twins.get(unnumbered(function)));
        let name = name.filter(|it| !it.starts_with("hiprtc"))?;
        // HIP 6 renamed the functions whose structs it changed.
        [name.clone(), format!("{name}R0600")].into_iter().find(|symbol| self.hip.functions.contains_key(symbol))
    }

    /// CUDA's number and HIP's, for each enumerator that has a twin and is no mere count of the others.
    pub fn twin_values(&self, enumeration: &str) -> Vec<(u32, u32)> {
        let counts = |name: &str| ["Max", "MAX", "Count"].iter().any(|it| name.ends_with(it));
        let values = self.cuda.enumerations[enumeration].iter().filter(|(name, _)| !counts(name));
        values.filter_map(|(name, value)| Some((*value, *self.hip_values.get(self.twins.get(name)?)?))).collect()
    }

    pub fn passing(&self, cuda: &Shape, hip: &Shape, may_answer: bool) -> Option<Passing> {
        match (cuda, hip) {
            _ if self.are_alike(cuda, hip) => Some(Passing::AsItIs),
            (Shape::Enumeration(name), Shape::Enumeration(_)) => {
                Some(self.twin_values(name)).filter(|it| !it.is_empty()).map(Passing::Renumbered)
            }
            (Shape::Pointer { target: cuda, is_const }, Shape::Pointer { target: hip, .. }) => {
                let (Shape::Record(ours), Shape::Record(theirs)) = (&**cuda, &**hip) else { return None };
                let is_answer = may_answer && !is_const;
                Some(match cuda.size() >= hip.size() && self.has_all(ours, theirs) {
                    true if is_answer => Passing::Cleared,
                    true => Passing::AsItIs,
                    false => Passing::Converted { is_answer },
                })
            }
            _ => None,
        }
    }

    fn are_alike(&self, cuda: &Shape, hip: &Shape) -> bool {
        use Shape::*;
        match (cuda, hip) {
            (Pointer { target: cuda, .. }, Pointer { target: hip, .. }) => {
                matches!(**cuda, Opaque) || matches!(**hip, Opaque) || self.are_alike(cuda, hip)
            }
            // CUDA's device addresses and texture objects are integers.
            (Integer { bytes: 8 }, Pointer { .. }) | (Callback, Callback) => true,
            (Integer { bytes: cuda }, Integer { bytes: hip }) | (Float { bytes: cuda }, Float { bytes: hip }) => {
                cuda == hip
            }
            (Enumeration(name), Enumeration(_)) => {
                let values = self.twin_values(name);
                !values.is_empty() && values.iter().all(|(cuda, hip)| cuda == hip)
            }
            (Array(cuda, length), Array(hip, other)) => length == other && self.are_alike(cuda, hip),
            (Record(ours), Record(theirs)) => cuda.size() == hip.size() && self.has_all(ours, theirs),
            _ => false,
        }
    }

    /// Whether each member that HIP uses lies where CUDA has it. CUDA's others are hints, or reserved.
    fn has_all(&self, cuda: &[Member], hip: &[Member]) -> bool {
        hip.iter().filter(|it| !it.name.starts_with("reserved") && it.name != "pad").all(|hip| {
            cuda.iter().any(|cuda| {
                let begins_with_it = || match (&cuda.shape, &hip.shape) {
                    (Shape::Record(ours), Shape::Record(theirs)) => self.has_all(ours, theirs),
                    (cuda, hip) => self.are_alike(cuda, hip),
                };
                (&cuda.name, cuda.offset) == (&hip.name, hip.offset) && begins_with_it()
            })
        })
    }
}
