//! An entry's name and contents.

use std::fmt;
use std::hash::Hash;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

const CHECKSUM_BYTES: usize = size_of::<u128>();

/// A digest of all that decides what an entry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(pub(crate) u128);

impl Key {
    pub fn of(inputs: impl Hash) -> Self {
        let mut hasher = Xxh3::new();
        inputs.hash(&mut hasher);
        Self(hasher.digest128())
    }

    pub(crate) fn is_spelled(name: &str) -> bool {
        u128::from_str_radix(name, 16).is_ok_and(|number| Self(number).to_string() == name)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

/// Drivers crash on a damaged binary. With the key in it, a sound entry under another's name fails too.
fn checksum(key: Key, binary: &[u8]) -> [u8; CHECKSUM_BYTES] {
    Key::of((key, binary)).0.to_le_bytes()
}

pub fn encode(key: Key, binary: &[u8]) -> Vec<u8> {
    [binary, &checksum(key, binary)].concat()
}

pub fn decode(key: Key, mut contents: Vec<u8>) -> Option<Vec<u8>> {
    let stored = contents.split_off(contents.len().checked_sub(CHECKSUM_BYTES)?);
    (stored == checksum(key, &contents)).then_some(contents)
}
