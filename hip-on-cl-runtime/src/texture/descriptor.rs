//! The descriptors of `include/hip/detail/texture_descriptor.h`. A texture or surface object is the address of one.

use std::collections::BTreeMap;
use std::mem::offset_of;
use std::sync::Arc;

use hip_abi as abi;
use kernel_fit::Descriptor;

use super::{Array, Format, Shape, limits};
use crate::device::Device;
use crate::error::{Error, Result, valid};
use crate::memory::{self, Allocation, Kind, Place};

/// What a texture reads.
#[derive(Clone)]
pub struct Resource {
    pub format: Format,
    /// From the largest on.
    pub levels: Vec<Texels>,
    /// `None` for linear memory.
    shape: Option<Shape>,
}

#[derive(Clone)]
pub struct Texels {
    pub place: Place,
    /// At least one along each axis.
    pub size: [usize; 3],
    pub row_pitch: usize,
}

impl Resource {
    /// Of one array, or the levels of a mipmap.
    pub fn arrays(levels: &[Arc<Array>]) -> Self {
        let (format, shape) = (levels[0].format, Some(levels[0].shape));
        Self { format, levels: levels.iter().map(|level| level.texels()).collect(), shape }
    }

    pub fn linear(address: usize, format: Format, bytes: usize) -> Result<Self> {
        let width = bytes / format.bytes();
        Self::pitched(address, format, [width, 1], width * format.bytes())
    }

    pub fn pitched(address: usize, format: Format, [width, height]: [usize; 2], row_pitch: usize) -> Result<Self> {
        valid((1..=limits::LINEAR).contains(&width) && (1..=limits::LINEAR).contains(&height))?;
        let (place, row) = (memory::find(address).ok_or(Error::InvalidValue)?, width * format.bytes());
        valid(address.is_multiple_of(limits::ALIGNMENT) && row_pitch.is_multiple_of(format.bits as usize / 8))?;
        valid(row <= row_pitch && row_pitch.saturating_mul(height - 1).saturating_add(row) <= place.room())?;
        Ok(Self { format, levels: vec![Texels { place, size: [width, height, 1], row_pitch }], shape: None })
    }

    /// Some of its levels and layers, perhaps in another format of the same size.
    pub fn viewed(mut self, view: &abi::hipResourceViewDesc) -> Result<Self> {
        let shape = self.shape.ok_or(Error::InvalidValue)?;
        self = self.reinterpreted(Format::from_view(view.format)?)?;
        let levels = self.levels.get(view.firstMipmapLevel as usize..=view.lastMipmapLevel as usize);
        self.levels = levels.filter(|levels| !levels.is_empty()).ok_or(Error::InvalidValue)?.to_vec();
        if shape.flags & abi::hipArrayLayered != 0 {
            let (first, end) = (view.firstLayer as usize, view.lastLayer as usize + 1);
            valid(first < end && end <= shape.size[2])?;
            for level in &mut self.levels {
                level.place.offset += first * level.slice_pitch();
                level.size[2] = end - first;
                valid(level.place.address().is_multiple_of(limits::ALIGNMENT))?;
            }
        }
        Ok(self)
    }

    pub fn reinterpreted(self, format: Option<Format>) -> Result<Self> {
        let format = format.unwrap_or(self.format);
        valid(format.bytes() == self.format.bytes()).map(|()| Self { format, ..self })
    }

    fn is_cubemap(&self) -> bool {
        self.shape.is_some_and(|shape| shape.flags & abi::hipArrayCubemap != 0)
    }
}

impl Texels {
    pub fn slice_pitch(&self) -> usize {
        self.row_pitch * self.size[1]
    }

    /// A coordinate of `span` lies at the far edge.
    fn describe(&self, device: &'static Device, format: Format, span: [usize; 3]) -> Result<abi::__hipspv_level> {
        Ok(abi::__hipspv_level {
            texels: (self.place.allocation.view(device)?.address + self.place.offset) as *mut u8,
            row_pitch: self.row_pitch as _,
            slice_pitch: self.slice_pitch() as _,
            size: self.size.map(|extent| extent as i32),
            texel_bytes: format.bytes() as i32,
            scale: [0, 1, 2].map(|axis| self.size[axis] as f32 / span[axis] as f32),
        })
    }
}

pub fn surface(device: &'static Device, array: &Array) -> Result<Arc<Allocation>> {
    let texels = array.texels();
    let level = texels.describe(device, array.format, texels.size)?;
    upload(device, &level, size_of_val(&level), settings_of_level(&level))
}

pub fn texture(
    device: &'static Device,
    resource: &Resource,
    sampling: &abi::hipTextureDesc,
) -> Result<Arc<Allocation>> {
    valid(sampling.addressMode.iter().all(|&mode| mode <= abi::hipAddressModeBorder))?;
    valid(sampling.filterMode.max(sampling.mipmapFilterMode) <= abi::hipFilterModeLinear)?;
    valid(sampling.readMode <= abi::hipReadModeNormalizedFloat)?;
    let (format, last_level) = (resource.format, (resource.levels.len() - 1) as f32);
    let conversion = conversion(format, sampling);
    let gives_floats = conversion != abi::__hipspv_conversion_none || format.kind == abi::hipChannelFormatKindFloat;
    let mut descriptor = abi::__hip_texture {
        channels: format.channels as i32,
        channel_bits: format.bits as i32,
        is_signed: (format.kind == abi::hipChannelFormatKindSigned).into(),
        conversion,
        address_modes: sampling.addressMode.map(|mode| address_mode(mode, resource, sampling)),
        filters_texels: (sampling.filterMode == abi::hipFilterModeLinear).into(),
        filters_levels: (sampling.mipmapFilterMode == abi::hipFilterModeLinear).into(),
        level_bias: sampling.mipmapLevelBias,
        lowest_level: last_level.min(sampling.minMipmapLevelClamp.max(0.0)),
        highest_level: last_level.min(sampling.maxMipmapLevelClamp.max(0.0)),
        border: sampling
            .borderColor
            .map(|value| if gives_floats { value } else { f32::from_bits(value as i64 as u32) }),
        ..<_>::default()
    };
    let is_normalised = sampling.normalizedCoords != 0 || resource.is_cubemap();
    let span = if is_normalised { [1; 3] } else { resource.levels[0].size };
    for (described, level) in descriptor.levels.iter_mut().zip(&resource.levels) {
        *described = level.describe(device, format, span)?;
    }
    let of_level = settings_of_level(&descriptor.levels[0]).map(|at| offset_of!(abi::__hip_texture, levels) + at);
    let settings = (0..offset_of!(abi::__hip_texture, border)).step_by(4).chain(of_level);
    if conversion != abi::__hipspv_conversion_srgb {
        return upload(device, &descriptor, offset_of!(abi::__hip_texture, srgb), settings);
    }
    descriptor.srgb = std::array::from_fn(|code| linear_from_srgb(code as f64 / 255.0) as f32);
    upload(device, &descriptor, size_of_val(&descriptor), settings)
}

/// The offsets of the words that do not hang on the texture's size: a texel's, and sizes and scales that are one.
fn settings_of_level(level: &abi::__hipspv_level) -> impl Iterator<Item = usize> + use<> {
    let ones =
        |start: usize, are_one: [bool; 3]| (0..3).filter(move |&axis| are_one[axis]).map(move |it| start + 4 * it);
    let sizes = ones(offset_of!(abi::__hipspv_level, size), level.size.map(|it| it == 1));
    let scales = ones(offset_of!(abi::__hipspv_level, scale), level.scale.map(|it| it == 1.0));
    sizes.chain(scales).chain([offset_of!(abi::__hipspv_level, texel_bytes)])
}

fn conversion(format: Format, sampling: &abi::hipTextureDesc) -> abi::__hipspv_conversion {
    let normalises = sampling.readMode == abi::hipReadModeNormalizedFloat;
    match (format.kind, format.bits) {
        (abi::hipChannelFormatKindFloat, 16) => abi::__hipspv_conversion_half,
        (abi::hipChannelFormatKindUnsigned, 8) if normalises && sampling.sRGB != 0 => abi::__hipspv_conversion_srgb,
        (_, 8 | 16) if normalises => abi::__hipspv_conversion_normalised,
        _ => abi::__hipspv_conversion_none,
    }
}

/// Only normalised coordinates repeat, and a cubemap's faces have no outside.
fn address_mode(mode: abi::hipTextureAddressMode, resource: &Resource, sampling: &abi::hipTextureDesc) -> u32 {
    let applies = mode == abi::hipAddressModeBorder || sampling.normalizedCoords != 0;
    if applies && !resource.is_cubemap() { mode } else { abi::hipAddressModeClamp }
}

fn linear_from_srgb(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// Copies the first `bytes` of a descriptor to the device. Kernels are specialised on the words at `settings`.
fn upload<T>(
    device: &'static Device,
    descriptor: &T,
    bytes: usize,
    settings: impl Iterator<Item = usize>,
) -> Result<Arc<Allocation>> {
    // SAFETY: the bytes lie in `descriptor`, and its padding is only passed on.
    let bytes = unsafe { std::slice::from_raw_parts(std::ptr::from_ref(descriptor).cast(), bytes.min(size_of::<T>())) };
    let allocation = Allocation::new(device, Kind::Device, size_of::<T>(), 0)?;
    let word = |at: usize| Some((at as u32, u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let words = BTreeMap::from_iter(settings.filter_map(word));
    allocation.descriptor.get_or_init(|| Arc::new(Descriptor { bytes: bytes.len() as u32, words }));
    allocation.write(0, bytes).map(|()| allocation)
}
