//! The settings of texture references. A change reaches a bound reference at once.

use std::ops::RangeBounds;

use hip_abi::handles::Plain;
use hip_abi::*;

use super::driver_objects::{from_flags, to_flags};
use super::objects::Source;
use super::references::{State, set_format, with_reference};
use crate::api::{In, Out, entry};
use crate::error::{Error, Result, Status, valid};
use crate::texture::Format;

fn set(reference: usize, change: impl FnOnce(&mut State, &mut textureReference) -> Result<()>) -> Status {
    entry(|| {
        with_reference(reference, |state, settings| {
            change(state, settings)?;
            // The program may have freed what it bound earlier, and be about to bind something else.
            state.source = state.source.filter(|source| source.resource().is_ok());
            state.apply(settings)
        })
    })
}

fn get(reference: usize, read: impl FnOnce(&textureReference) -> Result<()>) -> Status {
    entry(|| with_reference(reference, |_, settings| read(settings)))
}

macro_rules! plain_settings {
    ($($set:ident $get:ident: $member:ident, $type:ty, $range:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $set(reference: usize, value: $type) -> Status {
            let is_valid = RangeBounds::contains(&$range, &value);
            set(reference, |_, settings| valid(is_valid).map(|()| settings.$member = value))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $get(value: Out<$type>, reference: usize) -> Status {
            get(reference, |settings| value.write(settings.$member))
        }
    )*};
}

plain_settings! {
    hipTexRefSetFilterMode hipTexRefGetFilterMode: filterMode, u32, ..=hipFilterModeLinear;
    hipTexRefSetMipmapFilterMode hipTexRefGetMipmapFilterMode: mipmapFilterMode, u32, ..=hipFilterModeLinear;
    hipTexRefSetMaxAnisotropy hipTexRefGetMaxAnisotropy: maxAnisotropy, u32, ..;
    hipTexRefSetMipmapLevelBias hipTexRefGetMipmapLevelBias: mipmapLevelBias, f32, ..;
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefSetFormat(reference: usize, code: hipArray_Format, channels: u32) -> Status {
    set(reference, |state, settings| {
        let new = Format::from_code(code, channels)?;
        if let Some(Plain(Source::Linear { format, .. })) = &mut state.source {
            *format = new;
        }
        set_format(settings, new);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefGetFormat(code: Out<hipArray_Format>, channels: Out<u32>, reference: usize) -> Status {
    get(reference, |settings| {
        let format = Format::from_channels(&settings.channelDesc)?;
        code.write_optional(format.code());
        channels.write_optional(format.channels);
        valid(!code.is_null() || !channels.is_null())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefSetFlags(reference: usize, flags: u32) -> Status {
    set(reference, |_, settings| {
        (settings.readMode, settings.normalized, settings.sRGB) = from_flags(flags);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefGetFlags(flags: Out<u32>, reference: usize) -> Status {
    get(reference, |settings| flags.write(to_flags(settings.readMode, settings.normalized, settings.sRGB)))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefSetAddressMode(reference: usize, axis: u32, mode: hipTextureAddressMode) -> Status {
    set(reference, |_, settings| {
        let setting = settings.addressMode.get_mut(axis as usize).ok_or(Error::InvalidValue)?;
        valid(mode <= hipAddressModeBorder).map(|()| *setting = mode)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefGetAddressMode(mode: Out<hipTextureAddressMode>, reference: usize, axis: u32) -> Status {
    get(reference, |settings| mode.write(*settings.addressMode.get(axis as usize).ok_or(Error::InvalidValue)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefSetBorderColor(reference: usize, color: In<[f32; 4]>) -> Status {
    set(reference, |state, _| color.get().map(|color| state.reference.border = *color))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefGetBorderColor(color: Out<[f32; 4]>, reference: usize) -> Status {
    entry(|| with_reference(reference, |state, _| color.write(state.reference.border)))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefSetMipmapLevelClamp(reference: usize, lowest: f32, highest: f32) -> Status {
    set(reference, |_, settings| {
        (settings.minMipmapLevelClamp, settings.maxMipmapLevelClamp) = (lowest, highest);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefGetMipmapLevelClamp(lowest: Out<f32>, highest: Out<f32>, reference: usize) -> Status {
    get(reference, |settings| {
        lowest.write(settings.minMipmapLevelClamp).and(highest.write(settings.maxMipmapLevelClamp))
    })
}
