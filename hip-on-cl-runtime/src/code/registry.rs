//! The kernels and variables that clang's constructors announce, by the host addresses that stand for them. Nothing is
//! read, and no driver opened, until one is used.

use std::sync::{Arc, OnceLock};

use formats::bundle;
use formats::bundle::Bundle;
use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Function, Identity, Module};
use crate::device::Device;
use crate::error::{Error, Result};

/// The bundle in one object file.
pub struct Image {
    address: usize,
    module: OnceLock<Result<Arc<Module>>>,
}

struct Symbol {
    image: Arc<Image>,
    name: String,
    function: OnceLock<Result<Arc<Function>>>,
}

/// Every file that instantiates a template announces it under one address. The first that is still loaded serves.
type Symbols = RwLock<FxHashMap<usize, Vec<Arc<Symbol>>>>;

static KERNELS: Symbols = RwLock::new(FxHashMap::with_hasher(FxBuildHasher));
static VARIABLES: Symbols = RwLock::new(FxHashMap::with_hasher(FxBuildHasher));
static IMAGES: RwLock<Images> = RwLock::new(Images { all: Vec::new(), identity: OnceLock::new() });

struct Images {
    all: Vec<Arc<Image>>,
    identity: OnceLock<Option<Identity>>,
}

fn change_images(change: impl FnOnce(&mut Vec<Arc<Image>>)) {
    let mut images = IMAGES.write();
    change(&mut images.all);
    images.identity.take();
}

impl Image {
    /// # Safety
    /// A bundle's header is at `address`, and as many bytes as it says, until [`Self::remove`].
    pub unsafe fn add(address: usize) -> Arc<Self> {
        let image = Arc::new(Self { address, module: OnceLock::new() });
        change_images(|all| all.push(image.clone()));
        image
    }

    /// Gives its module, if that was ever loaded.
    pub fn remove(self: &Arc<Self>) -> Option<Arc<Module>> {
        change_images(|all| all.retain(|image| !Arc::ptr_eq(image, self)));
        for symbols in [&KERNELS, &VARIABLES] {
            symbols.write().retain(|_, announced| {
                announced.retain(|symbol| !Arc::ptr_eq(&symbol.image, self));
                !announced.is_empty()
            });
        }
        self.module.get()?.clone().ok()
    }

    pub fn add_kernel(self: &Arc<Self>, stub: usize, name: String) {
        self.add_symbol(&KERNELS, stub, name);
    }

    pub fn add_variable(self: &Arc<Self>, host_address: usize, name: String) {
        self.add_symbol(&VARIABLES, host_address, name);
    }

    fn add_symbol(self: &Arc<Self>, symbols: &Symbols, key: usize, name: String) {
        let symbol = Arc::new(Symbol { image: self.clone(), name, function: OnceLock::new() });
        symbols.write().entry(key).or_default().push(symbol);
    }

    /// It has its own copy of the bytes, since a graph may hold a kernel after its library is closed.
    pub fn module(&self) -> Result<Arc<Module>> {
        let load =
            || Module::new(self.bytes().map_err(Module::refuse)?.to_vec(), |bytes| Bundle::parse_embedded(bytes));
        self.module.get_or_init(load).clone()
    }

    fn bytes(&self) -> std::result::Result<&[u8], bundle::Error> {
        // SAFETY: `add` was promised these bytes.
        let first = |size| unsafe { std::slice::from_raw_parts(self.address as *const u8, size) };
        bundle::total_size(first(bundle::HEADER_SIZE)).map(first)
    }

    fn identity(&self) -> Option<Identity> {
        self.bytes().and_then(Bundle::parse_embedded).ok().as_ref().map(Identity::of)
    }
}

fn symbol(symbols: &Symbols, key: usize) -> Option<Arc<Symbol>> {
    symbols.read().get(&key)?.first().cloned()
}

pub fn kernel(stub: usize) -> Result<Arc<Function>> {
    if let Some(loaded) = KERNELS.read().get(&stub).and_then(|announced| announced.first()?.function.get()) {
        return loaded.clone();
    }
    let symbol = symbol(&KERNELS, stub).ok_or(Error::InvalidDeviceFunction)?;
    let load = || {
        let function = symbol.image.module()?.function(&symbol.name).ok_or(Error::InvalidDeviceFunction)?;
        function.stub.get_or_init(|| stub);
        Ok(function)
    };
    symbol.function.get_or_init(load).clone()
}

/// For each name, the program's kernel if it has announced one.
pub(super) fn kernels_named<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Option<Arc<Function>>> {
    let places: FxHashMap<&str, usize> = names.zip(0..).collect();
    let mut stubs = vec![None; places.values().max().map_or(0, |last| last + 1)];
    for (&stub, announced) in KERNELS.read().iter().filter(|_| !places.is_empty()) {
        places.get(announced[0].name.as_str()).into_iter().for_each(|&place| stubs[place] = Some(stub));
    }
    stubs.into_iter().map(|stub| kernel(stub?).ok()).collect()
}

/// The address and size of a variable on `device`.
pub fn variable(host_address: usize, device: &'static Device) -> Result<(usize, usize)> {
    let symbol = symbol(&VARIABLES, host_address).ok_or(Error::InvalidSymbol)?;
    let found = symbol.image.module()?.variable(&symbol.name, device);
    found.map_err(|error| if error == Error::NotFound { Error::InvalidSymbol } else { error })
}

/// That of the program's own device code, if it has any.
pub(super) fn identity() -> Option<Identity> {
    let images = IMAGES.read();
    *images.identity.get_or_init(|| Identity::common(images.all.iter().filter_map(|image| image.identity()).collect()))
}
