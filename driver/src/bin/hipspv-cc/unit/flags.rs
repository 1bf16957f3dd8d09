//! clang's command line for each pass.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

use super::{Pass, Unit};

/// The front end's target would otherwise send code that tests for these to AMD's assembly, and take names from users.
const MISLEADING_MACROS: [&str; 4] = ["-U__AMDGCN__", "-U__AMDGPU__", "-USPIRV", "-USPIRV64"];

impl Unit<'_> {
    /// `headers` are read before the source.
    pub(super) fn command(&self, pass: Pass, headers: &[&str]) -> Command {
        let mut clang = self.configured(pass, headers);
        clang.args(self.source.is_hip().then(|| format!("-cuid={:016x}", self.unique_id())));
        if let Some(flag) = self.session.options.dependencies.flag {
            self.add_dependency_flags(&mut clang, pass, flag);
        }
        clang.arg("-x").arg(self.source.clang_language()).arg(&self.input);
        clang
    }

    /// What hipcc, or nvcc, includes unasked.
    pub(super) fn implicit_headers(&self) -> &'static [&'static str] {
        const PRELUDE: &str = "hip/detail/prelude.h";
        match self.source.is_hip() {
            true if self.is_cuda() => &[PRELUDE, "cuda_runtime.h"],
            true => &[PRELUDE],
            false => &[],
        }
    }

    /// The flags that files of one project share.
    pub(super) fn configured(&self, pass: Pass, headers: &[&str]) -> Command {
        let options = &self.session.options;
        let mut clang = self.session.clang();
        clang.args(driver::PLATFORM_MACROS).arg(format!("-D__HIPSPV_WARP_SIZE__={}", self.warp_size()));
        if self.source.is_hip() {
            self.add_hip_flags(&mut clang, pass);
        } else if options.is_nvcc {
            clang.args(["-D__NVCC__", "-U__HIP_PLATFORM_AMD__"]);
        }
        // The flags were chosen for GCC.
        clang.args(options.is_nvcc.then_some("-Wno-unknown-warning-option"));
        clang.args(headers.iter().flat_map(|header| ["-include", header]));
        if pass == Pass::Host && self.source.language != "assembler" {
            self.add_tolerant_flags(&mut clang);
            // `hipspv check` names the line of an allocation. The program's own -g or -g0 comes later.
            clang.arg("-gline-tables-only");
        }
        clang.arg(options.optimisation.as_deref().unwrap_or("-O3"));
        clang.args(options.flags.iter().filter(|flag| self.source.accepts(flag)));
        self.add_include_dirs(&mut clang);
        match pass {
            Pass::Host => self.add_host_flags(&mut clang),
            Pass::Device => self.add_device_flags(&mut clang),
        }
        clang
    }

    /// Host code keeps the meaning that GCC, which is nvcc's host compiler, gives to what C++ leaves undefined.
    fn add_tolerant_flags(&self, clang: &mut Command) {
        // A function that lacks its `return` comes back to its caller, and an unset argument removes no path.
        clang.args(["-fno-strict-return", "-Xclang", "-no-enable-noundef-analysis"]);
        if self.is_cuda() && self.session.options.optimisation.is_none() {
            // nvcc would not optimise it at all.
            clang.args(["-fno-strict-aliasing", "-fwrapv"]);
        }
    }

    fn add_dependency_flags(&self, clang: &mut Command, pass: Pass, flag: &str) {
        let targets = &self.session.options.dependencies.targets;
        clang.args([flag, "-MF"]).arg(self.rule_path(pass)).args(targets);
        if targets.is_empty() {
            clang.arg("-MQ").arg(self.rule_target());
        }
        if pass == Pass::Host {
            return;
        }
        // clang's driver drops these flags from a device pass, so they go straight to its front end.
        let system = (!flag.starts_with("-MM")).then_some("-sys-header-deps");
        let generated = self.session.options.flags.iter().any(|flag| flag == "-MG").then_some("-MG");
        for word in system.into_iter().chain(generated).chain(["-MT"]) {
            clang.args(["-Xclang", word]);
        }
        clang.arg("-Xclang").arg(self.rule_target());
        clang.args(["-Xclang", "-dependency-file", "-Xclang"]).arg(self.rule_path(pass));
    }

    fn add_hip_flags(&self, clang: &mut Command, pass: Pass) {
        // With a version, clang takes the current launch API and its device-side <new>, <complex> and <algorithm>.
        clang.arg(format!("--hip-version={}", driver::hip_version()));
        clang.arg(format!("--offload-arch={}", driver::OFFLOAD_ARCH)).args(["-nogpuinc", "-nogpulib"]);
        clang.args(MISLEADING_MACROS);
        // An error since clang 19, which nvcc lets pass and rocPRIM 5 has.
        clang.arg("-Wno-missing-template-arg-list-after-template-kw");
        // The vendors' compilers take an execution space on a deduction guide without a word.
        clang.arg("-Wno-deprecated-attributes");
        clang.args(self.session.options.relocatable.then_some("-fgpu-rdc"));
        clang.args(self.identity_macros(pass));
        if self.is_cuda() {
            self.add_dialect_flags(clang, pass);
        }
    }

    fn add_include_dirs(&self, clang: &mut Command) {
        let include = self.session.installation.include();
        // Naming /usr/include would move it ahead of the C++ library, whose #include_next then fails.
        for dir in [include.join("cuda"), include].into_iter().filter(|dir| dir != Path::new("/usr/include")) {
            clang.arg("-isystem").arg(dir);
        }
        // Both vendors' Thrust have the same headers.
        let thrust = if self.is_cuda() || self.session.options.is_nvcc { "cccl" } else { "rocthrust" };
        clang.arg("-isystem").arg(self.session.installation.include().join(thrust));
    }

    fn add_host_flags(&self, clang: &mut Command) {
        let options = &self.session.options;
        clang.args(options.host_flags.iter().filter(|flag| self.source.accepts(flag)));
        clang.args(options.verbose.then_some("-v"));
        if self.source.is_hip() {
            // Device code can only be joined to machine code.
            clang.args(["--offload-host-only", "-fno-lto"]);
        }
    }

    fn add_device_flags(&self, clang: &mut Command) {
        let options = &self.session.options;
        clang.args(&options.device_flags);
        // At lower levels clang forbids inlining or unrolling, function by function. Lowering decides on those.
        clang.arg("-O3").args(spirv_lower::DEVICE_FLAGS);
        if self.has_narrow_long_double.get().is_none() {
            clang.args(spirv_lower::HOST_LONG_DOUBLE_FLAGS);
        }
        clang.args(["-Xclang", "-default-function-attr", "-Xclang"]);
        clang.arg(format!("{}={}", spirv_lower::WARP_SIZE_ATTRIBUTE, self.warp_size()));
        let clamping = self.is_cuda().then_some(spirv_lower::CLAMPING_SHIFTS_ATTRIBUTE);
        let flushing = options.flushes_denormals.then_some(spirv_lower::FLUSHING_ATTRIBUTE);
        for attribute in clamping.into_iter().chain(flushing) {
            clang.args(["-Xclang", "-default-function-attr", "-Xclang", attribute]);
        }
        clang.args((options.optimisation.as_deref() == Some("-O0")).then_some("-U__OPTIMIZE__"));
    }

    /// Tells this object's symbols from those of every other, and is the same each time that it is built.
    fn unique_id(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.input.canonicalize().ok(), &self.session.options.arguments).hash(&mut hasher);
        hasher.finish()
    }
}
