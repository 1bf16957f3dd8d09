//! The kernels and variables that clang's constructors announce, by the host addresses that stand for them. Nothing is
//! read, and no driver opened, until one is used.

use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Function, Module};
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
static IMAGES: RwLock<Vec<Arc<Image>>> = RwLock::new(Vec::new());

impl Image {
    /// # Safety
    /// A bundle's header is at `address`, and as many bytes as it says, until [`Self::remove`].
    pub unsafe fn add(address: usize) -> Arc<Self> {
        let image = Arc::new(Self { address, module: OnceLock::new() });
        IMAGES.write().push(image.clone());
        image
    }

    /// Gives its module, if that was ever loaded.
    pub fn remove(self: &Arc<Self>) -> Option<Arc<Module>> {
        IMAGES.write().retain(|image| !Arc::ptr_eq(image, self));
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
        // SAFETY: `add` was promised these bytes.
        let bytes = |size| unsafe { std::slice::from_raw_parts(self.address as *const u8, size) };
        let load = || {
            let size = bundle::total_size(bytes(bundle::HEADER_SIZE)).map_err(Module::refuse)?;
            Module::new(bytes(size).to_vec(), |bytes| bundle::Bundle::parse_embedded(bytes))
        };
        self.module.get_or_init(load).clone()
    }
}

fn symbol(symbols: &Symbols, key: usize) -> Option<Arc<Symbol>> {
    symbols.read().get(&key)?.first().cloned()
}

pub fn kernel(stub: usize) -> Result<Arc<Function>> {
    let symbol = symbol(&KERNELS, stub).ok_or(Error::InvalidDeviceFunction)?;
    let load = || {
        let function = symbol.image.module()?.function(&symbol.name).ok_or(Error::InvalidDeviceFunction)?;
        function.stub.get_or_init(|| stub);
        Ok(function)
    };
    symbol.function.get_or_init(load).clone()
}

/// The address and size of a variable on `device`.
pub fn variable(host_address: usize, device: &'static Device) -> Result<(usize, usize)> {
    let symbol = symbol(&VARIABLES, host_address).ok_or(Error::InvalidSymbol)?;
    let found = symbol.image.module()?.variable(&symbol.name, device);
    found.map_err(|error| if error == Error::NotFound { Error::InvalidSymbol } else { error })
}

/// What the program was compiled for. A device runs either size.
pub fn warp_size() -> u32 {
    let first = IMAGES.read().first().cloned();
    first.and_then(|image| image.module().ok()).map_or(32, |module| module.bundle().warp_size)
}
