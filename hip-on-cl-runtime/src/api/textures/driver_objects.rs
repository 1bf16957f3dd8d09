//! Texture objects in the driver's style: the same facts in other structs.

use hip_abi::*;

use super::objects::{self, Description, Source};
use crate::api::{In, Out, entry};
use crate::error::{Error, Result, Status};
use crate::texture::Format;

/// A struct of type `$to` with the named members of `$from`, and the others as given.
macro_rules! converted {
    ($from:expr => $to:ident { $($member:ident)*; $($others:tt)* }) => {
        $to { $($member: $from.$member,)* $($others)* }
    };
}

macro_rules! view {
    ($from:expr => $to:ident { $($others:tt)* }) => {
        converted!($from => $to {
            format width height depth firstMipmapLevel lastMipmapLevel firstLayer lastLayer; $($others)*
        })
    };
}

macro_rules! sampling {
    ($from:expr => $to:ident { $($others:tt)* }) => {
        converted!($from => $to {
            addressMode filterMode borderColor maxAnisotropy
            mipmapFilterMode mipmapLevelBias minMipmapLevelClamp maxMipmapLevelClamp; $($others)*
        })
    };
}

/// The read mode, and whether coordinates are normalised and texels sRGB.
pub fn from_flags(flags: u32) -> (hipTextureReadMode, i32, i32) {
    let has = |flag| flags & flag != 0;
    let mode = if has(HIP_TRSF_READ_AS_INTEGER) { hipReadModeElementType } else { hipReadModeNormalizedFloat };
    (mode, has(HIP_TRSF_NORMALIZED_COORDINATES).into(), has(HIP_TRSF_SRGB).into())
}

pub fn to_flags(mode: hipTextureReadMode, normalised: i32, srgb: i32) -> u32 {
    let flag = |is_set: bool, flag| if is_set { flag } else { 0 };
    flag(mode == hipReadModeElementType, HIP_TRSF_READ_AS_INTEGER)
        | flag(normalised != 0, HIP_TRSF_NORMALIZED_COORDINATES)
        | flag(srgb != 0, HIP_TRSF_SRGB)
}

fn source(description: &HIP_RESOURCE_DESC) -> Result<Source> {
    // SAFETY: the type says which member the program has filled in.
    unsafe {
        Ok(match (description.resType, &description.res) {
            (HIP_RESOURCE_TYPE_ARRAY, of) => Source::Array(of.array.hArray),
            (HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY, of) => Source::Mipmap(of.mipmap.hMipmappedArray),
            (HIP_RESOURCE_TYPE_LINEAR, HIP_RESOURCE_DESC_st__bindgen_ty_1 { linear: it }) => Source::Linear {
                address: it.devPtr as usize,
                format: Format::from_code(it.format, it.numChannels)?,
                bytes: it.sizeInBytes,
            },
            (HIP_RESOURCE_TYPE_PITCH2D, HIP_RESOURCE_DESC_st__bindgen_ty_1 { pitch2D: it }) => Source::Pitched {
                address: it.devPtr as usize,
                format: Format::from_code(it.format, it.numChannels)?,
                size: [it.width, it.height],
                pitch: it.pitchInBytes,
            },
            _ => return Err(Error::InvalidValue),
        })
    }
}

fn describe(source: Source) -> HIP_RESOURCE_DESC {
    let mut it = HIP_RESOURCE_DESC { resType: source.resource_type(), ..<_>::default() };
    match source {
        Source::Array(handle) => it.res.array.hArray = handle,
        Source::Mipmap(handle) => it.res.mipmap.hMipmappedArray = handle,
        Source::Linear { address, format, bytes } => {
            (it.res.linear.devPtr, it.res.linear.sizeInBytes) = (address as _, bytes);
            (it.res.linear.format, it.res.linear.numChannels) = (format.code(), format.channels);
        }
        Source::Pitched { address, format, size, pitch } => {
            (it.res.pitch2D.devPtr, it.res.pitch2D.pitchInBytes) = (address as _, pitch);
            (it.res.pitch2D.format, it.res.pitch2D.numChannels) = (format.code(), format.channels);
            [it.res.pitch2D.width, it.res.pitch2D.height] = size;
        }
    }
    it
}

#[unsafe(no_mangle)]
extern "C" fn hipTexObjectCreate(
    handle: Out<usize>,
    resource: In<HIP_RESOURCE_DESC>,
    sampling: In<HIP_TEXTURE_DESC>,
    view: In<HIP_RESOURCE_VIEW_DESC>,
) -> Status {
    entry(|| {
        let (source, sampling) = (source(resource.get()?)?, sampling.get()?);
        let (mode, normalised, srgb) = from_flags(sampling.flags);
        let sampling =
            sampling!(sampling => hipTextureDesc { readMode: mode, normalizedCoords: normalised, sRGB: srgb });
        let view = view.get().ok().map(|view| view!(view => hipResourceViewDesc {}));
        objects::create(&handle, Description { source, sampling, view })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexObjectGetResourceDesc(resource: Out<HIP_RESOURCE_DESC>, handle: usize) -> Status {
    entry(|| resource.write(describe(objects::description(handle)?.source)))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexObjectGetTextureDesc(sampling: Out<HIP_TEXTURE_DESC>, handle: usize) -> Status {
    entry(|| {
        let it = objects::description(handle)?.sampling;
        let flags = to_flags(it.readMode, it.normalizedCoords, it.sRGB);
        sampling.write(sampling!(it => HIP_TEXTURE_DESC { flags, reserved: [0; 12] }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexObjectGetResourceViewDesc(view: Out<HIP_RESOURCE_VIEW_DESC>, handle: usize) -> Status {
    entry(|| {
        let it = objects::description(handle)?.view.unwrap_or_default();
        view.write(view!(it => HIP_RESOURCE_VIEW_DESC { reserved: [0; 16] }))
    })
}
