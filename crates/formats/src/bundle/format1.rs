//! Reads the body that release 0.1.0 wrote, in postcard's encoding. That has no names, so these types must not change.

use serde::Deserialize;

use super::{
    Argument, Bundle, Chunk, Code, Error, Kernel, Needs, Parameter, Relocation, Segment, SegmentKind, Variable,
};

#[derive(Deserialize)]
struct OldBundle<'a> {
    warp_size: u32,
    #[serde(borrow)]
    kernels: Vec<OldKernel<'a>>,
    variables: Vec<(&'a str, SegmentKind, u64, u64)>,
    segments: [OldSegment<'a>; 3],
}

#[derive(Deserialize)]
struct OldKernel<'a> {
    name: &'a str,
    arguments: Vec<(u32, u32)>,
    parameters: Vec<Parameter>,
    static_shared: u32,
    private_bytes: u32,
    max_threads: Option<u32>,
    needs: u32,
    is_fast_math: bool,
    spirv: &'a [u8],
}

#[derive(Deserialize)]
struct OldSegment<'a> {
    size: u64,
    align: u32,
    #[serde(borrow)]
    chunks: Vec<(u64, &'a [u8])>,
    relocations: Vec<(u64, SegmentKind, i64)>,
}

pub fn decode(body: &[u8]) -> Result<Bundle<'_>, Error> {
    let old: OldBundle = postcard::from_bytes(body).map_err(|_| Error::Corrupt)?;
    Ok(Bundle {
        warp_size: old.warp_size,
        capability: None,
        kernels: each(old.kernels, kernel),
        variables: each(old.variables, |(name, segment, offset, size)| Variable { name, segment, offset, size }),
        segments: old.segments.map(segment),
    })
}

fn each<T, U>(items: Vec<T>, convert: impl Fn(T) -> U) -> Vec<U> {
    items.into_iter().map(convert).collect()
}

fn kernel(old: OldKernel) -> Kernel {
    Kernel {
        name: old.name,
        arguments: each(old.arguments, |(size, offset)| Argument { size, offset }),
        parameters: old.parameters,
        static_shared: old.static_shared,
        private_bytes: old.private_bytes,
        max_threads: old.max_threads,
        min_blocks: None,
        needs: Needs::from_bits_retain(old.needs),
        is_fast_math: old.is_fast_math,
        code: Code::Format1(old.spirv),
    }
}

fn segment(old: OldSegment) -> Segment {
    Segment {
        size: old.size,
        align: old.align,
        chunks: each(old.chunks, |(offset, bytes)| Chunk { offset, bytes }),
        relocations: each(old.relocations, |(offset, target, addend)| Relocation { offset, target, addend }),
    }
}
