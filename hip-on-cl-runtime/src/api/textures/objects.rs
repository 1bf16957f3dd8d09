//! Texture and surface objects. A handle is the device address of a descriptor.

use std::collections::BTreeMap;
use std::sync::Arc;

use hip_abi::handles::Plain;
use hip_abi::*;
use parking_lot::Mutex;

use super::{arrays, mipmaps};
use crate::api::{In, Out, entry};
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::memory::Allocation;
use crate::stream::completion;
use crate::texture::{self, Format, Resource, limits};

type Objects<T> = Mutex<BTreeMap<usize, Object<T>>>;

static TEXTURES: Objects<Plain<Description>> = Mutex::new(BTreeMap::new());
static SURFACES: Objects<Plain<hipArray_t>> = Mutex::new(BTreeMap::new());

struct Object<T> {
    descriptor: Arc<Allocation>,
    description: T,
}

/// What the program said of a texture.
#[derive(Clone, Copy)]
pub struct Description {
    pub source: Source,
    pub sampling: hipTextureDesc,
    pub view: Option<hipResourceViewDesc>,
}

/// What `hipResourceDesc` and `HIP_RESOURCE_DESC` say.
#[derive(Clone, Copy)]
pub enum Source {
    Array(hipArray_t),
    Mipmap(hipMipmappedArray_t),
    Linear { address: usize, format: Format, bytes: usize },
    Pitched { address: usize, format: Format, size: [usize; 2], pitch: usize },
}

impl Source {
    pub fn resource(self) -> Result<Resource> {
        let resource = match self {
            Self::Array(handle) => arrays::find(handle).map(|array| Resource::arrays(&[array])),
            Self::Mipmap(handle) => mipmaps::find(handle).map(|mipmap| Resource::arrays(&mipmap.levels)),
            Self::Linear { address, format, bytes } => Resource::linear(address, format, bytes),
            Self::Pitched { address, format, size, pitch } => Resource::pitched(address, format, size, pitch),
        };
        resource.or(Err(Error::InvalidValue))
    }

    fn read(description: &hipResourceDesc) -> Result<Self> {
        // SAFETY: the type says which member the program has filled in.
        unsafe {
            Ok(match (description.resType, &description.res) {
                (hipResourceTypeArray, of) => Self::Array(of.array.array),
                (hipResourceTypeMipmappedArray, of) => Self::Mipmap(of.mipmap.mipmap),
                (hipResourceTypeLinear, hipResourceDesc__bindgen_ty_1 { linear: it }) => Self::Linear {
                    address: it.devPtr as usize,
                    format: Format::from_channels(&it.desc)?,
                    bytes: it.sizeInBytes,
                },
                (hipResourceTypePitch2D, hipResourceDesc__bindgen_ty_1 { pitch2D: it }) => Self::Pitched {
                    address: it.devPtr as usize,
                    format: Format::from_channels(&it.desc)?,
                    size: [it.width, it.height],
                    pitch: it.pitchInBytes,
                },
                _ => return Err(Error::InvalidValue),
            })
        }
    }

    pub fn resource_type(self) -> hipResourceType {
        match self {
            Self::Array(_) => hipResourceTypeArray,
            Self::Mipmap(_) => hipResourceTypeMipmappedArray,
            Self::Linear { .. } => hipResourceTypeLinear,
            Self::Pitched { .. } => hipResourceTypePitch2D,
        }
    }

    fn describe(self) -> hipResourceDesc {
        let mut it = hipResourceDesc { resType: self.resource_type(), ..<_>::default() };
        match self {
            Self::Array(handle) => it.res.array.array = handle,
            Self::Mipmap(handle) => it.res.mipmap.mipmap = handle,
            Self::Linear { address, format, bytes } => {
                (it.res.linear.devPtr, it.res.linear.desc) = (address as _, format.to_channels());
                it.res.linear.sizeInBytes = bytes;
            }
            Self::Pitched { address, format, size, pitch } => {
                (it.res.pitch2D.devPtr, it.res.pitch2D.desc) = (address as _, format.to_channels());
                [it.res.pitch2D.width, it.res.pitch2D.height] = size;
                it.res.pitch2D.pitchInBytes = pitch;
            }
        }
        it
    }
}

pub fn forget_all(device: &Device) {
    TEXTURES.lock().retain(|_, object| object.descriptor.device != device);
    SURFACES.lock().retain(|_, object| object.descriptor.device != device);
}

fn publish<T>(objects: &Objects<T>, handle: &Out<usize>, descriptor: Arc<Allocation>, description: T) -> Result<()> {
    handle.write(descriptor.address)?;
    objects.lock().insert(descriptor.address, Object { descriptor, description });
    Ok(())
}

/// Waits for the kernels that may read the descriptor.
fn destroy<T>(objects: &Objects<T>, handle: usize) -> Result<()> {
    if handle == 0 {
        return Ok(());
    }
    let device = objects.lock().get(&handle).ok_or(Error::InvalidValue)?.descriptor.device;
    completion::drain_device(device)?;
    valid(objects.lock().remove(&handle).is_some())
}

pub fn create(handle: &Out<usize>, description: Description) -> Result<()> {
    let resource = description.source.resource()?;
    let resource = if let Some(view) = &description.view { resource.viewed(view)? } else { resource };
    let descriptor = texture::texture(Device::current()?, &resource, &description.sampling)?;
    publish(&TEXTURES, handle, descriptor, Plain(description))
}

pub fn surface_array(handle: usize) -> Result<hipArray_t> {
    SURFACES.lock().get(&handle).map(|object| object.description.0).ok_or(Error::InvalidValue)
}

pub fn description(handle: usize) -> Result<Description> {
    TEXTURES.lock().get(&handle).map(|object| object.description.0).ok_or(Error::InvalidValue)
}

#[unsafe(no_mangle)]
extern "C" fn hipCreateTextureObject(
    handle: Out<usize>,
    resource: In<hipResourceDesc>,
    sampling: In<hipTextureDesc>,
    view: In<hipResourceViewDesc>,
) -> Status {
    entry(|| {
        let (source, sampling) = (Source::read(resource.get()?)?, *sampling.get()?);
        create(&handle, Description { source, sampling, view: view.get().ok().copied() })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDestroyTextureObject(handle: usize) -> Status {
    entry(|| destroy(&TEXTURES, handle))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexObjectDestroy(handle: usize) -> Status {
    hipDestroyTextureObject(handle)
}

#[unsafe(no_mangle)]
extern "C" fn hipGetTextureObjectResourceDesc(resource: Out<hipResourceDesc>, handle: usize) -> Status {
    entry(|| resource.write(description(handle)?.source.describe()))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetTextureObjectTextureDesc(sampling: Out<hipTextureDesc>, handle: usize) -> Status {
    entry(|| sampling.write(description(handle)?.sampling))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetTextureObjectResourceViewDesc(view: Out<hipResourceViewDesc>, handle: usize) -> Status {
    entry(|| view.write(description(handle)?.view.unwrap_or_default()))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetTexture1DLinearMaxWidth(
    width: Out<usize>,
    format: In<hipChannelFormatDesc>,
    device: i32,
) -> Status {
    entry(|| Format::from_channels(format.get()?).and(Device::get(device)).and_then(|_| width.write(limits::LINEAR)))
}

#[unsafe(no_mangle)]
extern "C" fn hipCreateSurfaceObject(handle: Out<usize>, resource: In<hipResourceDesc>) -> Status {
    entry(|| {
        let Source::Array(array) = Source::read(resource.get()?)? else { return Err(Error::InvalidValue) };
        publish(&SURFACES, &handle, texture::surface(Device::current()?, &*arrays::find(array)?)?, Plain(array))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDestroySurfaceObject(handle: usize) -> Status {
    entry(|| destroy(&SURFACES, handle))
}
