//! Finds the launches whose arguments leave an access less aligned than its type promises. One that the code alone
//! makes certain counts too. An access whose place hangs on what is in memory is taken at its word.

use formats::bundle::Parameter;
use kernel_ir::analysis::Sources;
use kernel_ir::{Function, Op, Space, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Launch, Misalignment, WIDE_ALIGNMENT};
use crate::analysis::{LowBits, Origins, ParameterSet, low_bits};

/// Bounds the memory that the answers take.
const MOST_ANSWERS: usize = 1 << 12;
/// Any will do in which each size is a multiple of every alignment.
const EVEN_BLOCK: [u32; 3] = [WIDE_ALIGNMENT; 3];

/// The lowest bits of the deciding arguments.
type Key = SmallVec<[u8; 32]>;

#[derive(Debug)]
pub struct Misalignments {
    kernel: Function,
    accesses: Vec<Access>,
    /// Each parameter that may leave an access misaligned, with its argument's offset and the bits that matter.
    deciding: Vec<(usize, u32, u8)>,
    answers: FxHashMap<Key, Option<Misalignment>>,
    /// Covers all that have been found, so that a kernel's misaligned launches come to share a build.
    worst: Option<Misalignment>,
}

#[derive(Debug)]
struct Access {
    pointer: Value,
    bytes: u32,
    origins: ParameterSet,
    /// It is aligned if all arguments are multiples of 16.
    is_provable: bool,
}

impl Misalignments {
    pub fn new(kernel: Function, parameters: &[Parameter]) -> Self {
        let is_number = |index: usize| matches!(parameters[index], Parameter::Value { .. });
        let even = low_bits(&kernel, EVEN_BLOCK, |_| LowBits::of(0));
        let by_pointers =
            low_bits(&kernel, EVEN_BLOCK, |it| if is_number(it) { LowBits::UNKNOWN } else { LowBits::of(0) });
        let origins = Origins::new(&kernel);
        let access = |value: Value| {
            let (Op::Load { align } | Op::Store { align }) = kernel[value].op else { return None };
            let (pointer, bytes) = (kernel[value].args[0], align.min(WIDE_ALIGNMENT));
            let is_provable = even[pointer.index()].alignment() >= bytes;
            let is_of_interest = kernel[pointer].ty == Type::Ptr(Space::Global) && bytes > 1;
            is_of_interest.then(|| Access { pointer, bytes, origins: origins.of(pointer), is_provable })
        };
        let accesses = Vec::from_iter(kernel.body().filter_map(access));

        let by_numbers =
            accesses.iter().filter(|it| it.is_provable && by_pointers[it.pointer.index()].alignment() < it.bytes);
        let behind = Sources::new(&kernel).behind(by_numbers.map(|it| it.pointer).collect(), |inst| inst.op.is_pure());
        let decides = |(index, parameter): (usize, &Parameter)| {
            let (Parameter::Value { offset, .. } | Parameter::Pointer { offset }) = *parameter else { return None };
            let widths = accesses.iter().filter(|it| it.origins.contains(index)).map(|it| it.bytes);
            let widest = if behind[kernel.params()[index].index()] { WIDE_ALIGNMENT } else { widths.max()? };
            Some((index, offset, widest as u8 - 1))
        };
        let deciding = parameters.iter().enumerate().filter_map(decides).collect();
        Self { kernel, accesses, deciding, answers: FxHashMap::default(), worst: None }
    }

    pub fn of(&mut self, launch: &Launch) -> Option<Misalignment> {
        let lowest = |&(_, offset, mask): &(usize, u32, u8)| launch.argument(offset, 1).unwrap_or(0) as u8 & mask;
        let key = Key::from_iter(self.deciding.iter().map(lowest));
        let found = self.answers.get(&key).copied().unwrap_or_else(|| {
            let found = self.find(&key);
            if self.answers.len() == MOST_ANSWERS {
                self.answers.clear();
            }
            self.answers.insert(key, found);
            found
        })?;
        self.worst = Some(self.worst.map_or(found, |worst| worst | found));
        self.worst
    }

    /// Most launches have all their arguments aligned.
    pub fn rehearse(&mut self) {
        let key = Key::from_elem(0, self.deciding.len());
        self.answers.insert(key.clone(), self.find(&key));
    }

    fn find(&self, key: &Key) -> Option<Misalignment> {
        let argument = |index| self.deciding.iter().position(|it| it.0 == index).map_or(0, |at| key[at].into());
        let addresses = low_bits(&self.kernel, EVEN_BLOCK, |index| LowBits::of(argument(index)));
        let misalignment = |access: &Access| {
            let address = addresses[access.pointer.index()];
            let is_doubtful = access.is_provable && address.alignment() < access.bytes;
            (is_doubtful || address.is_never_a_multiple_of(access.bytes))
                .then(|| Misalignment { pointers: access.origins, alignment: address.alignment() })
        };
        self.accesses.iter().filter_map(misalignment).reduce(std::ops::BitOr::bitor)
    }
}
