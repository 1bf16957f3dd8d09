//! A kernel's code as it is stored. Each kernel is compressed by itself, so a program unpacks only those that it
//! launches.

use std::borrow::Cow;

use minicbor::{Decode, Encode};

use super::Error;

const COMPRESSION_LEVEL: u8 = 6;

#[derive(Clone, Debug, PartialEq, Hash, Encode, Decode)]
pub enum Code<'a> {
    #[n(0)]
    Compressed {
        #[b(0)]
        spirv: Deflated<'a>,
        /// A [`LineTable`].
        #[b(1)]
        lines: Deflated<'a>,
    },
    /// Plain SPIR-V, in which `atomicInc` and `atomicDec` are loops.
    #[n(1)]
    Format1(#[cbor(b(0), with = "minicbor::bytes")] &'a [u8]),
}

/// Where in the source a kernel's instructions come from. SPIR-V's `OpLine` cannot name the calls that were inlined.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct LineTable {
    #[n(0)]
    pub files: Vec<String>,
    #[n(1)]
    pub frames: Vec<Frame>,
    #[n(2)]
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Frame {
    #[n(0)]
    pub file: u32,
    #[n(1)]
    pub line: u32,
    /// An earlier frame.
    #[n(2)]
    pub inlined_at: Option<u32>,
}

/// The instructions from here to the next row have this frame.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Row {
    /// The words of SPIR-V since the last row, or since the start.
    #[n(0)]
    pub advance: u32,
    #[n(1)]
    pub frame: Option<u32>,
}

impl Code<'_> {
    pub fn new(spirv: &[u32], lines: &LineTable) -> Self {
        let spirv: Vec<u8> = spirv.iter().flat_map(|word| word.to_le_bytes()).collect();
        let lines = minicbor::to_vec(lines).expect("a vector takes any table");
        Self::Compressed { spirv: Deflated::new(&spirv), lines: Deflated::new(&lines) }
    }

    /// Little-endian words, at any alignment.
    pub fn spirv(&self) -> Result<Cow<'_, [u8]>, Error> {
        match self {
            Self::Compressed { spirv, .. } => spirv.inflate().map(Cow::Owned),
            Self::Format1(spirv) => Ok(Cow::Borrowed(spirv)),
        }
    }

    /// The bytes of [`Self::spirv`], without the work.
    pub fn spirv_size(&self) -> usize {
        match self {
            Self::Compressed { spirv, .. } => spirv.size,
            Self::Format1(spirv) => spirv.len(),
        }
    }

    pub fn lines(&self) -> Result<LineTable, Error> {
        match self {
            Self::Compressed { lines, .. } => minicbor::decode(&lines.inflate()?).map_err(|_| Error::Corrupt),
            Self::Format1(_) => Ok(LineTable::default()),
        }
    }
}

/// Bytes in zlib's format, whose checksum also guards the bundles that are read without theirs.
#[derive(Clone, Debug, PartialEq, Hash, Encode, Decode)]
pub struct Deflated<'a> {
    #[n(0)]
    size: usize,
    #[cbor(b(1), with = "minicbor::bytes")]
    bytes: Cow<'a, [u8]>,
}

impl Deflated<'_> {
    fn new(bytes: &[u8]) -> Self {
        Self { size: bytes.len(), bytes: miniz_oxide::deflate::compress_to_vec_zlib(bytes, COMPRESSION_LEVEL).into() }
    }

    fn inflate(&self) -> Result<Vec<u8>, Error> {
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&self.bytes, self.size);
        bytes.ok().filter(|bytes| bytes.len() == self.size).ok_or(Error::Corrupt)
    }
}
