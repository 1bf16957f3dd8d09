//! CUDA's dialect, and telling it from HIP. Projects keep the ending `.cu` when they port, so only a file's includes say which it is.

use std::fs;
use std::process::{Command, Stdio};

use super::{Pass, Unit};
use crate::dependencies;
use crate::options::Passes;

/// What is an error to clang, and at most a warning to nvcc.
const TOLERATED: &[&str] = &[
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-vla-cxx-extension",
    "-Wno-reserved-user-defined-literal",
    "-Wno-error=non-pod-varargs",
    "-Wno-error=return-mismatch",
    "-Wno-error=invalid-constexpr",
    "-Wno-error=elaborated-enum-base",
    "-Wno-error=dynamic-exception-spec",
];

impl Unit<'_> {
    /// Has clang take what nvcc does.
    pub(super) fn add_dialect_flags(&self, clang: &mut Command, pass: Pass) {
        let options = &self.session.options;
        clang.args(["-Xclang", "-load", "-Xclang"]).arg(self.session.installation.clang_plugin());
        clang.args(TOLERATED);
        clang.args(options.relocatable.then_some("-D__CUDACC_RDC__"));
        if pass == Pass::Device {
            // Host code, which this pass drops, may call what is `__device__` alone where `__CUDA_ARCH__` is defined.
            clang.arg("-fgpu-defer-diag");
            // CUB's ranges call a host destructor on a path that no kernel takes, which only nvcc lets pass.
            clang.args(options.relocatable.then_some("-DCCCL_DISABLE_NVTX"));
            clang.args((options.passes == Passes::Device).then_some("-fplugin-arg-nvcc-module"));
            if options.passes == Passes::Both && !options.relocatable {
                clang.args(["-fplugin-arg-nvcc-whole-program", "-Wno-undefined-inline"]);
            }
        }
    }

    pub(super) fn is_cuda(&self) -> bool {
        let is_declared = self.source.is_hip() && self.session.options.is_all_cuda;
        is_declared || *self.is_cuda.get_or_init(|| self.source.may_be_cuda() && self.holds_cuda())
    }

    /// A `.cu` file is CUDA, unless the first of our headers that it reaches is HIP's. Thrust is both vendors',
    /// and brings their runtime along. So where it is all that a file includes, the names in its text decide.
    fn holds_cuda(&self) -> bool {
        let include = self.session.installation.include();
        let include = include.canonicalize().unwrap_or(include);
        let (hip, cuda) = (include.join("hip"), include.join("cuda"));

        // Without the system's headers this takes a few milliseconds. Its errors are the real passes' to report.
        let mut clang = self.session.clang();
        clang.args(["-M", "-MG", "-nostdinc", "-D__HIP__", "-D__HIPCC__"]).args(driver::PLATFORM_MACROS);
        clang.args(self.session.options.flags.iter().filter(|flag| self.source.accepts(flag)));
        clang.arg("-isystem").arg(&cuda).arg("-isystem").arg(&include).args(["-x", "c++"]).arg(&self.input);
        let rule = clang.stderr(Stdio::null()).output().map(|output| output.stdout).unwrap_or_default();
        let mut headers = dependencies::paths(&rule).filter_map(|path| path.canonicalize().ok());
        if let Some(first) = headers.find(|path| path.starts_with(&hip) || path.starts_with(&cuda)) {
            return first.starts_with(&cuda);
        }
        let has_thrust = dependencies::paths(&rule).any(|path| path.starts_with("thrust"));
        !(has_thrust && fs::read(&self.input).is_ok_and(|text| names(&text, "hip") && !names(&text, "cuda")))
    }
}

/// Whether the text has a name such as `hipMalloc` or `hip::par`.
fn names(text: &[u8], vendor: &str) -> bool {
    let words = text.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_' && byte != b':');
    let mut rests =
        words.filter_map(|word| word.strip_prefix(b"thrust::").unwrap_or(word).strip_prefix(vendor.as_bytes()));
    rests.any(|rest| rest.starts_with(b"::") || rest.first().is_some_and(u8::is_ascii_uppercase))
}
