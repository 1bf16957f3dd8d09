//! What device code was built for. Programs choose launch shapes from what a device reports and kernels from their
//! macros, so every device reports this.

use std::sync::{LazyLock, OnceLock};

use formats::bundle::Bundle;

use super::registry;
use crate::thread;

/// A program that opens the runtime by a vendor's name was built without us. It reads HIP's capability as a generation
/// of AMD's GPUs, and asks before it loads any code. It may open both vendors' names, and only the first is known.
static IS_OPENED_BY_ALIAS: LazyLock<bool> =
    LazyLock::new(|| jit::own_library().is_some_and(|path| !path.ends_with("libhipspv.so")));
/// It has warps of 32, and no matrix units.
const RDNA_2: u32 = 103;

static FIRST_LOADED: OnceLock<Identity> = OnceLock::new();

#[derive(Clone, Copy)]
pub struct Identity {
    pub warp_size: u32,
    /// `__CUDA_ARCH__ / 10`, and 0 for HIP. Release 0.1.0 recorded none.
    pub capability: Option<u32>,
    pub is_hip: bool,
    has_kernels: bool,
}

impl Identity {
    pub fn of(bundle: &Bundle) -> Self {
        let Bundle { warp_size, capability, .. } = *bundle;
        Self { warp_size, capability, is_hip: capability == Some(0), has_kernels: !bundle.kernels.is_empty() }
    }

    /// Files with kernels decide, if there are any. A device is no older than any code that runs on it.
    pub(super) fn common(mut all: Vec<Self>) -> Option<Self> {
        if all.iter().any(|it| it.has_kernels) {
            all.retain(|it| it.has_kernels);
        }
        // Code that recorded nothing may be CUDA, which 0 would turn away.
        let capability = all.iter().map(|it| it.capability).max_by_key(|it| it.unwrap_or(1))?;
        Some(Self { capability, is_hip: all.iter().any(|it| it.is_hip), ..all[0] })
    }

    pub fn of_program() -> Self {
        registry::identity().unwrap_or_else(|| {
            let unknown = Self { warp_size: 32, capability: None, is_hip: false, has_kernels: false };
            let loaded = FIRST_LOADED.get().copied().unwrap_or(unknown);
            let expects_amds = *IS_OPENED_BY_ALIAS && !thread::IS_IN_CUDA_CALL.get();
            if expects_amds { Self { capability: Some(RDNA_2), is_hip: true, ..loaded } } else { loaded }
        })
    }
}

/// The first code object that a program loads speaks for one that has no device code of its own.
pub(super) fn note_loaded(bundle: &Bundle) {
    FIRST_LOADED.get_or_init(|| Identity::of(bundle));
}
