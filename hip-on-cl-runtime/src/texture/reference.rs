//! A texture reference: a variable of a module, into which the runtime writes a texture object.

use std::sync::Arc;

use hip_abi as abi;

use super::{Resource, texture};
use crate::device::Device;
use crate::error::{Error, Result, ensure};
use crate::memory::{self, Allocation};
use crate::stream::completion;

#[derive(Default)]
pub struct Reference {
    /// `textureReference` has no member for it.
    pub border: [f32; 4],
    /// By ordinal: what each device's variable points to.
    bound: Vec<(usize, Arc<Allocation>)>,
}

impl Reference {
    /// Lets later kernels on `device` read `resource` through the variable at `address`, of `size` bytes.
    pub fn bind(
        &mut self,
        device: &'static Device,
        (address, size): (usize, usize),
        resource: &Resource,
        settings: &abi::textureReference,
    ) -> Result<()> {
        ensure(size == size_of_val(settings), Error::InvalidSymbol)?;
        let descriptor = texture(device, resource, &self.sampling(settings))?;
        let variable = memory::find(address + std::mem::offset_of!(abi::textureReference, textureObject));
        let variable = variable.ok_or(Error::InvalidSymbol)?;
        // Earlier launches must still find the old texture.
        completion::drain_device(device)?;
        variable.allocation.write(variable.offset, &descriptor.address.to_ne_bytes())?;
        self.bound.retain(|(ordinal, _)| *ordinal != device.ordinal);
        self.bound.push((device.ordinal, descriptor));
        Ok(())
    }

    fn sampling(&self, settings: &abi::textureReference) -> abi::hipTextureDesc {
        abi::hipTextureDesc {
            addressMode: settings.addressMode,
            filterMode: settings.filterMode,
            readMode: settings.readMode,
            sRGB: settings.sRGB,
            borderColor: self.border,
            normalizedCoords: settings.normalized,
            maxAnisotropy: settings.maxAnisotropy,
            mipmapFilterMode: settings.mipmapFilterMode,
            mipmapLevelBias: settings.mipmapLevelBias,
            minMipmapLevelClamp: settings.minMipmapLevelClamp,
            maxMipmapLevelClamp: settings.maxMipmapLevelClamp,
        }
    }
}
