//! Binding texture references. The program's `textureReference` holds the settings, which a binding reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use hip_abi::handles::Plain;
use hip_abi::*;
use parking_lot::Mutex;

use super::objects::Source;
use crate::api::{In, Out, entry};
use crate::code::{Module, registry};
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::memory;
use crate::texture::{Format, Reference, limits};

/// By the address of the `textureReference`.
static STATES: Mutex<BTreeMap<usize, Arc<Mutex<State>>>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
pub(super) struct State {
    /// For a reference that `hipModuleGetTexRef` made: its module, its name, and the struct that the program sees.
    loaded: Option<(Arc<Module>, String, Box<Plain<textureReference>>)>,
    pub reference: Reference,
    pub source: Option<Plain<Source>>,
    /// From where the texture starts to the address that was bound.
    offset: usize,
}

/// The reference to a module's variable, made at the first request.
pub fn of_module(module: &Arc<Module>, name: &str) -> Result<usize> {
    let size = module.bundle().variable(name).map(|variable| variable.size as usize);
    size.filter(|&size| size == size_of::<textureReference>()).ok_or(Error::NotFound)?;
    let known = belonging_to(module).into_iter().find(|(_, known)| known == name);
    Ok(known.map(|(address, _)| address).unwrap_or_else(|| {
        let mut settings = Box::new(Plain(textureReference { readMode: hipReadModeNormalizedFloat, ..<_>::default() }));
        set_format(&mut settings.0, Format::FLOAT);
        let address = &raw mut *settings as usize;
        let state = State { loaded: Some((module.clone(), name.into(), settings)), ..State::default() };
        STATES.lock().insert(address, Arc::new(Mutex::new(state)));
        address
    }))
}

pub fn forget_module(module: &Arc<Module>) {
    belonging_to(module).into_iter().for_each(|(address, _)| drop(STATES.lock().remove(&address)));
}

fn belonging_to(module: &Arc<Module>) -> Vec<(usize, String)> {
    let states = STATES.lock().clone();
    let name = |state: &State| state.loaded.as_ref().filter(|it| Arc::ptr_eq(&it.0, module)).map(|it| it.1.clone());
    states.into_iter().filter_map(|(address, state)| Some((address, name(&state.lock())?))).collect()
}

/// Hands out a reference that the runtime knows, and its settings.
pub(super) fn with_reference(
    address: usize,
    access: impl FnOnce(&mut State, &mut textureReference) -> Result<()>,
) -> Result<()> {
    let known = STATES.lock().get(&address).cloned();
    let state = match known {
        Some(state) if state.lock().loaded.is_some() => state,
        _ => {
            let (_, size) = registry::variable(address, Device::current()?).or(Err(Error::InvalidValue))?;
            valid(size == size_of::<textureReference>())?;
            STATES.lock().entry(address).or_default().clone()
        }
    };
    // SAFETY: it is a variable of this size that was announced, or that `of_module` made, and the lock is held.
    access(&mut state.lock(), unsafe { &mut *(address as *mut textureReference) })
}

pub(super) fn set_format(settings: &mut textureReference, format: Format) {
    settings.channelDesc = format.to_channels();
    (settings.format, settings.numChannels) = (format.code(), format.channels as i32);
}

impl State {
    /// Brings the device up to date with the settings.
    pub fn apply(&mut self, settings: &textureReference) -> Result<()> {
        let Some(Plain(source)) = self.source else { return Ok(()) };
        let device = Device::current()?;
        let variable = match &self.loaded {
            Some((module, name, _)) => module.variable(name, device),
            None => registry::variable(std::ptr::from_ref(settings).addr(), device),
        };
        self.reference.bind(device, variable?, &source.resource()?, settings)
    }
}

/// `source` is given the reference's own format.
fn bind(address: usize, offset: usize, source: impl FnOnce(Result<Format>) -> Result<Source>) -> Result<()> {
    with_reference(address, |state, settings| {
        let source = source(Format::from_channels(&settings.channelDesc))?;
        set_format(settings, source.resource()?.format);
        (state.source, state.offset) = (Some(Plain(source)), offset);
        state.apply(settings)
    })
}

/// A texture starts at a whole word. The program adds what is left over to its indices, so it must ask for that.
fn bind_linear(
    offset: &Out<usize>,
    reference: usize,
    pointer: usize,
    format: Option<Format>,
    bytes: usize,
) -> Result<()> {
    let spare = pointer % limits::ALIGNMENT;
    offset.write(spare).or_else(|error| if spare == 0 { Ok(()) } else { Err(error) })?;
    // The default size means all of the allocation.
    let bytes = memory::find(pointer).ok_or(Error::InvalidValue)?.room().min(bytes) + spare;
    bind(reference, spare, |own| {
        Ok(Source::Linear { address: pointer - spare, format: format.map_or(own, Ok)?, bytes })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipBindTexture(
    offset: Out<usize>,
    reference: usize,
    pointer: usize,
    format: In<hipChannelFormatDesc>,
    bytes: usize,
) -> Status {
    entry(|| bind_linear(&offset, reference, pointer, Some(Format::from_channels(format.get()?)?), bytes))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefSetAddress(offset: Out<usize>, reference: usize, pointer: usize, bytes: usize) -> Status {
    entry(|| bind_linear(&offset, reference, pointer, None, bytes))
}

#[unsafe(no_mangle)]
extern "C" fn hipBindTexture2D(
    offset: Out<usize>,
    reference: usize,
    address: usize,
    format: In<hipChannelFormatDesc>,
    width: usize,
    height: usize,
    pitch: usize,
) -> Status {
    entry(|| {
        let format = Format::from_channels(format.get()?)?;
        offset.write_optional(0);
        bind(reference, 0, |_| Ok(Source::Pitched { address, format, size: [width, height], pitch }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefSetAddress2D(
    reference: usize,
    shape: In<HIP_ARRAY_DESCRIPTOR>,
    address: usize,
    pitch: usize,
) -> Status {
    entry(|| {
        let shape = shape.get()?;
        let format = Format::from_code(shape.Format, shape.NumChannels)?;
        bind(reference, 0, |_| Ok(Source::Pitched { address, format, size: [shape.Width, shape.Height], pitch }))
    })
}

/// An array is read in its own format.
#[unsafe(no_mangle)]
extern "C" fn hipBindTextureToArray(reference: usize, array: hipArray_t, format: In<hipChannelFormatDesc>) -> Status {
    entry(|| bind(reference, 0, |_| format.get().map(|_| Source::Array(array))))
}

#[unsafe(no_mangle)]
extern "C" fn hipBindTextureToMipmappedArray(
    reference: usize,
    mipmap: hipMipmappedArray_t,
    format: In<hipChannelFormatDesc>,
) -> Status {
    entry(|| bind(reference, 0, |_| format.get().map(|_| Source::Mipmap(mipmap))))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefSetArray(reference: usize, array: hipArray_t, _flags: u32) -> Status {
    entry(|| bind(reference, 0, |_| Ok(Source::Array(array))))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefSetMipmappedArray(reference: usize, mipmap: hipMipmappedArray_t, _flags: u32) -> Status {
    entry(|| bind(reference, 0, |_| Ok(Source::Mipmap(mipmap))))
}

/// The descriptor stays until the next binding, since earlier launches may still read it.
#[unsafe(no_mangle)]
extern "C" fn hipUnbindTexture(reference: usize) -> Status {
    entry(|| {
        with_reference(reference, |state, _| {
            state.source = None;
            Ok(())
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGetTextureReference(reference: Out<usize>, symbol: usize) -> Status {
    entry(|| reference.check().and_then(|()| with_reference(symbol, |_, _| reference.write(symbol))))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetTextureAlignmentOffset(offset: Out<usize>, reference: usize) -> Status {
    entry(|| with_reference(reference, |state, _| offset.write(state.offset)))
}

/// `select` gives `None` for another kind of source.
fn get_bound<T>(answer: &Out<T>, reference: usize, select: fn(Source) -> Option<T>) -> Status {
    let find = |state: &State| state.source.and_then(|source| select(source.0)).ok_or(Error::InvalidValue);
    entry(|| with_reference(reference, |state, _| answer.write(find(state)?)))
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefGetAddress(pointer: Out<usize>, reference: usize) -> Status {
    get_bound(&pointer, reference, |source| match source {
        Source::Linear { address, .. } | Source::Pitched { address, .. } => Some(address),
        _ => None,
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefGetArray(array: Out<hipArray_t>, reference: usize) -> Status {
    get_bound(&array, reference, |source| if let Source::Array(array) = source { Some(array) } else { None })
}

#[unsafe(no_mangle)]
extern "C" fn hipTexRefGetMipMappedArray(mipmap: Out<hipMipmappedArray_t>, reference: usize) -> Status {
    get_bound(&mipmap, reference, |source| if let Source::Mipmap(mipmap) = source { Some(mipmap) } else { None })
}
