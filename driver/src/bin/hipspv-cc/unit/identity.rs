//! What a source is told of its GPU. Programs choose kernels by these macros and launch shapes by what the device
//! reports, so the runtime learns the same: see hip/detail/identity.h.

use anyhow::Result;
use driver::identity::DEFAULT_WARP_SIZE;
use formats::bundle::Bundle;

use super::{Pass, Unit};
use crate::lowering::{self, Settings};
use crate::options::Passes;

impl Unit<'_> {
    pub fn warp_size(&self) -> u32 {
        self.session.options.architectures.warp_size(self.is_cuda())
    }

    pub(super) fn lowering(&self) -> Settings {
        Settings { warp_size: self.warp_size(), optimise: self.session.options.optimises_device_code }
    }

    /// Gives the bundle. Build systems ask for the GPU's capability by a program without kernels, built for all GPUs.
    pub(super) fn lower(&self, bitcode: &[u8]) -> Result<Vec<u8>> {
        let bytes = lowering::lower(&[bitcode], self.lowering())?;
        let Some(suited) = self.is_cuda().then(|| self.session.options.architectures.suited()).flatten() else {
            return Ok(bytes);
        };
        let bundle = Bundle::parse(&bytes)?;
        Ok(if bundle.kernels.is_empty() { Bundle { capability: Some(suited), ..bundle }.to_bytes() } else { bytes })
    }

    pub(super) fn identity_macros(&self, pass: Pass) -> Vec<String> {
        let options = &self.session.options;
        let capabilities = options.architectures.capabilities(self.is_cuda());
        let capability = capabilities.last().copied().unwrap_or(0);
        let mut flags = vec![format!("-D__HIPSPV_CAPABILITY__={capability}")];
        let is_plain = capability == 0 && self.warp_size() == DEFAULT_WARP_SIZE;
        if pass == Pass::Host && options.passes == Passes::Both && !is_plain {
            flags.push("-D__HIPSPV_ALWAYS_REGISTER__".into());
        }
        if self.is_cuda() {
            let list = Vec::from_iter(capabilities.iter().map(|it| format!("{it}0"))).join(",");
            flags.push(format!("-D__CUDA_ARCH_LIST__={list}"));
            flags.extend((pass == Pass::Device).then(|| format!("-D__CUDA_ARCH__={capability}0")));
            // Code for both vendors takes the last two for a sign of AMD's warps.
            flags.extend(["-D__CUDACC__", "-D__NVCC__", "-U__HIPCC__", "-U__HIP_PLATFORM_AMD__"].map(String::from));
        } else if pass == Pass::Device && self.warp_size() == 64 {
            // The usual test for 64 lanes. The macros of single GPUs stay undefined, since they guard AMD's assembly.
            flags.push("-D__GFX9__".into());
        }
        flags
    }
}
