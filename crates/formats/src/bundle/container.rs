//! The bytes of a bundle: a fixed header, then the manifest as CBOR.
//!
//! | Offset | Size | Field, little-endian |
//! |---|---|---|
//! | 0 | 8 | [`MAGIC`] |
//! | 8 | 4 | [`FORMAT_VERSION`] |
//! | 12 | 4 | CRC-32 of the body |
//! | 16 | 8 | size of the body |

use crate::bundle::{Bundle, Kernel, Parameter, Segment, format1};

pub const MAGIC: [u8; 8] = *b"\x7fHIPSPV\n";
pub const FORMAT_VERSION: u32 = 2;
pub const HEADER_SIZE: usize = 24;
/// Far above HIP's 4,096. It bounds what a corrupt manifest can make a launch allocate.
const MAX_ARGUMENT_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not a hipspv code object")]
    NotABundle,
    #[error("the code object has format version {0}, and this hipspv reads up to {FORMAT_VERSION}: upgrade hipspv")]
    UnknownVersion(u32),
    #[error("the code object is truncated")]
    Truncated,
    #[error("the code object is corrupt")]
    Corrupt,
}

fn field<const N: usize>(bytes: &[u8], offset: usize) -> Result<[u8; N], Error> {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).copied().ok_or(Error::Truncated)
}

/// The size of the whole bundle that starts with these [`HEADER_SIZE`] bytes.
pub fn total_size(header: &[u8]) -> Result<usize, Error> {
    if !header.starts_with(&MAGIC) {
        return Err(Error::NotABundle);
    }
    version(header)?;
    usize::from_le_bytes(field(header, 16)?).checked_add(HEADER_SIZE).ok_or(Error::Corrupt)
}

fn version(header: &[u8]) -> Result<u32, Error> {
    match u32::from_le_bytes(field(header, 8)?) {
        known @ 1..=FORMAT_VERSION => Ok(known),
        other => Err(Error::UnknownVersion(other)),
    }
}

fn with_header(body: impl minicbor::Encode<()>) -> Vec<u8> {
    let mut bytes = vec![0; HEADER_SIZE];
    minicbor::encode(body, &mut bytes).expect("a vector takes any manifest");
    let (header, body) = bytes.split_at_mut(HEADER_SIZE);
    header[..8].copy_from_slice(&MAGIC);
    header[8..12].copy_from_slice(&FORMAT_VERSION.to_le_bytes());
    header[12..16].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    header[16..].copy_from_slice(&body.len().to_le_bytes());
    bytes
}

fn body(bytes: &[u8]) -> Result<&[u8], Error> {
    bytes.get(HEADER_SIZE..total_size(bytes)?).ok_or(Error::Truncated)
}

impl<'a> Bundle<'a> {
    pub fn to_bytes(&self) -> Vec<u8> {
        with_header(self)
    }

    /// Reads a bundle from a file or from the application, checking all of it. Trailing bytes are ignored.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        if crc32fast::hash(body(bytes)?) != u32::from_le_bytes(field(bytes, 12)?) {
            return Err(Error::Corrupt);
        }
        Self::parse_embedded(bytes)
    }

    /// Reads a bundle that is part of the running program, without the checksum, which would page all of it in.
    pub fn parse_embedded(bytes: &'a [u8]) -> Result<Self, Error> {
        let bundle = match (body(bytes)?, version(bytes)?) {
            (body, 1) => format1::decode(body)?,
            (body, _) => minicbor::decode(body).map_err(|_| Error::Corrupt)?,
        };
        let consistent = bundle.kernels.iter().all(Kernel::is_consistent)
            && bundle.kernels.is_sorted_by_key(|kernel| kernel.name)
            && (bundle.kernels.is_empty() || matches!(bundle.warp_size, 32 | 64))
            && bundle.segments.iter().all(Segment::is_consistent)
            && bundle.variables.iter().all(|it| fits(it.offset, it.size, bundle.segment(it.segment).size));
        if consistent { Ok(bundle) } else { Err(Error::Corrupt) }
    }
}

fn fits(offset: u64, size: u64, limit: u64) -> bool {
    offset.checked_add(size).is_some_and(|end| end <= limit)
}

impl Kernel<'_> {
    /// The size of the packed arguments.
    pub fn argument_bytes(&self) -> usize {
        self.arguments.last().map_or(0, |last| last.offset as usize + last.size as usize)
    }

    fn is_consistent(&self) -> bool {
        let inside = |offset: u32, size: u32| fits(offset.into(), size.into(), self.argument_bytes() as u64);
        self.argument_bytes() <= MAX_ARGUMENT_BYTES
            && self.arguments.iter().all(|argument| inside(argument.offset, argument.size))
            && self.parameters.iter().all(|parameter| match *parameter {
                Parameter::Value { offset, size } => inside(offset, size),
                Parameter::Pointer { offset } => inside(offset, 8),
                _ => true,
            })
    }
}

impl Segment<'_> {
    fn is_consistent(&self) -> bool {
        self.chunks.iter().all(|chunk| fits(chunk.offset, chunk.bytes.len() as u64, self.size))
            && self.relocations.iter().all(|relocation| fits(relocation.offset, 8, self.size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::{Argument, Code, LineTable, Needs};

    fn sample(pointer_offset: u32) -> Bundle<'static> {
        let kernel = Kernel {
            name: "scale",
            arguments: vec![Argument { size: 8, offset: 0 }],
            parameters: vec![Parameter::Pointer { offset: pointer_offset }],
            static_shared: 0,
            private_bytes: 0,
            max_threads: Some(256),
            min_blocks: Some(2),
            needs: Needs::FP64,
            is_fast_math: false,
            code: Code::new(&[0x0723_0203; 500], &LineTable::default()),
        };
        Bundle { warp_size: 32, kernels: vec![kernel], ..Bundle::default() }
    }

    #[test]
    fn a_bundle_survives_a_round_trip() {
        assert_eq!(Bundle::parse(&sample(0).to_bytes()), Ok(sample(0)));
    }

    #[test]
    fn code_is_compressed() {
        let bytes = sample(0).to_bytes();
        assert!(bytes.len() < 200);
        assert_eq!(Bundle::parse(&bytes).unwrap().kernels[0].code.spirv().unwrap(), [3, 2, 35, 7].repeat(500));
    }

    #[test]
    fn a_field_from_a_later_compiler_is_skipped() {
        let Bundle { warp_size, capability, kernels, variables, segments } = sample(0);
        let later = with_header((warp_size, capability, kernels, variables, segments, ["a", "new", "field"]));
        assert_eq!(Bundle::parse(&later), Ok(sample(0)));
    }

    #[test]
    fn every_truncation_and_flipped_byte_is_refused() {
        let bytes = sample(0).to_bytes();
        for at in 0..bytes.len() {
            assert!(Bundle::parse(&bytes[..at]).is_err());
            let mut flipped = bytes.clone();
            flipped[at] ^= 0x10;
            assert!(Bundle::parse(&flipped).is_err());
        }
    }

    #[test]
    fn a_parameter_outside_the_arguments_is_refused() {
        assert_eq!(Bundle::parse(&sample(4).to_bytes()), Err(Error::Corrupt));
    }
}
