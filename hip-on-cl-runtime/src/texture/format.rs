//! The format of a texel, and HIP's three ways to write one.

use hip_abi as abi;

use crate::error::{Error, Result, ensure, valid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub kind: abi::hipChannelFormatKind,
    pub bits: u32,
    pub channels: u32,
}

/// In the order of `hipResourceViewFormat`, where each comes with 1, 2 and 4 channels.
const CHANNEL_TYPES: [(abi::hipArray_Format, abi::hipChannelFormatKind, u32); 8] = [
    (abi::HIP_AD_FORMAT_UNSIGNED_INT8, abi::hipChannelFormatKindUnsigned, 8),
    (abi::HIP_AD_FORMAT_SIGNED_INT8, abi::hipChannelFormatKindSigned, 8),
    (abi::HIP_AD_FORMAT_UNSIGNED_INT16, abi::hipChannelFormatKindUnsigned, 16),
    (abi::HIP_AD_FORMAT_SIGNED_INT16, abi::hipChannelFormatKindSigned, 16),
    (abi::HIP_AD_FORMAT_UNSIGNED_INT32, abi::hipChannelFormatKindUnsigned, 32),
    (abi::HIP_AD_FORMAT_SIGNED_INT32, abi::hipChannelFormatKindSigned, 32),
    (abi::HIP_AD_FORMAT_HALF, abi::hipChannelFormatKindFloat, 16),
    (abi::HIP_AD_FORMAT_FLOAT, abi::hipChannelFormatKindFloat, 32),
];
const CHANNEL_COUNTS: [u32; 3] = [1, 2, 4];

impl Format {
    pub const FLOAT: Self = Self { kind: abi::hipChannelFormatKindFloat, bits: 32, channels: 1 };

    pub fn from_channels(description: &abi::hipChannelFormatDesc) -> Result<Self> {
        let widths = |it: &abi::hipChannelFormatDesc| [it.x, it.y, it.z, it.w];
        let channels = widths(description).iter().filter(|&&bits| bits != 0).count() as u32;
        let format = Self { kind: description.f, bits: description.x as u32, channels };
        valid(widths(&format.to_channels()) == widths(description))?;
        Self::from_code(format.code(), channels)
    }

    pub fn from_code(code: abi::hipArray_Format, channels: u32) -> Result<Self> {
        let &(_, kind, bits) = CHANNEL_TYPES.iter().find(|(known, ..)| *known == code).ok_or(Error::InvalidValue)?;
        valid(CHANNEL_COUNTS.contains(&channels))?;
        Ok(Self { kind, bits, channels })
    }

    /// `None` if the view keeps the array's format.
    pub fn from_view(format: abi::hipResourceViewFormat) -> Result<Option<Self>> {
        valid(format <= abi::hipResViewFormatUnsignedBlockCompressed7)?;
        ensure(format < abi::hipResViewFormatUnsignedBlockCompressed1, Error::NotSupported)?;
        let Some(index) = (format as usize).checked_sub(1) else { return Ok(None) };
        let (code, ..) = CHANNEL_TYPES[index / CHANNEL_COUNTS.len()];
        Self::from_code(code, CHANNEL_COUNTS[index % CHANNEL_COUNTS.len()]).map(Some)
    }

    pub fn to_channels(self) -> abi::hipChannelFormatDesc {
        let [x, y, z, w] = [0, 1, 2, 3].map(|channel| if channel < self.channels { self.bits as i32 } else { 0 });
        abi::hipChannelFormatDesc { x, y, z, w, f: self.kind }
    }

    pub fn code(self) -> abi::hipArray_Format {
        CHANNEL_TYPES.iter().find(|(_, kind, bits)| (*kind, *bits) == (self.kind, self.bits)).map_or(0, |it| it.0)
    }

    pub fn bytes(self) -> usize {
        (self.bits / 8 * self.channels) as usize
    }
}
