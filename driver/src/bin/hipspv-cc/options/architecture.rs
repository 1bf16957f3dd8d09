//! The GPUs that a command line names. One executable runs on every device, so they only decide what a program sees.

use std::env;
use std::process::Command;
use std::sync::OnceLock;

use driver::identity::{CAPABILITIES, DEFAULT_CUDA_CAPABILITY, DEFAULT_WARP_SIZE};

/// Each leaves the choice to the machine's GPU.
const OPEN_CHOICES: [&str; 3] = ["native", "all", "all-major"];

#[derive(Default)]
pub struct Architectures {
    /// Such as `gfx90a:xnack-` or `sm_80`.
    names: Vec<String>,
    /// `-mwavefrontsize64`.
    pub wants_64_lanes: bool,
    suited: OnceLock<Option<u32>>,
}

impl Architectures {
    pub fn add(&mut self, list: &str) {
        self.names.extend(list.split([',', ';', ' ']).map(String::from));
    }

    pub fn remove(&mut self, list: &str) {
        self.names.retain(|name| list != "all" && list.split(',').all(|removed| removed != name));
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// AMD's GPUs before gfx10 have only warps of 64. A build that also names a later one cannot count on that, and
    /// nor does a CUDA source, whatever CMake gives its HIP language.
    pub fn warp_size(&self, is_cuda: bool) -> u32 {
        let names_any = |digits: &[char]| {
            self.names.iter().any(|name| name.strip_prefix("gfx").is_some_and(|number| number.starts_with(digits)))
        };
        let has_only_64_lanes = !is_cuda && names_any(&['6', '7', '8', '9']) && !names_any(&['1']);
        if self.wants_64_lanes || has_only_64_lanes { 64 } else { DEFAULT_WARP_SIZE }
    }

    /// The capability that suits the default device, if the command line asks for that.
    pub fn suited(&self) -> Option<u32> {
        // In a process of its own, since a driver may bring another LLVM.
        let ask = || {
            let mut tool = Command::new(env::current_exe().ok()?.with_file_name("hipspv"));
            let answer = tool.args(["native-capability", "--suited"]).output().ok()?;
            str::from_utf8(&answer.stdout).ok()?.trim().parse().ok()
        };
        self.names.iter().any(|name| OPEN_CHOICES.contains(&&**name)).then(|| *self.suited.get_or_init(ask))?
    }

    /// The 80 of each `sm_80` or `compute_80`, ascending. The code is built for the last, so those whose instructions
    /// we lack are left out, as long as one remains.
    pub fn capabilities(&self, is_cuda: bool) -> Vec<u32> {
        let mut numbers: Vec<u32> = self.names.iter().filter_map(|name| capability(name)).collect();
        if is_cuda && numbers.is_empty() {
            // Never less than the default, since sources may need all that it has.
            numbers.push(self.suited().unwrap_or(0).max(DEFAULT_CUDA_CAPABILITY));
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers.truncate(numbers.partition_point(|number| Some(number) <= CAPABILITIES.last()).max(1));
        numbers
    }
}

/// Whether nvcc's `-arch` can take this.
pub fn is_known(name: &str) -> bool {
    capability(name).is_some() || OPEN_CHOICES.contains(&name)
}

fn capability(name: &str) -> Option<u32> {
    let number = ["compute_", "sm_", "lto_"].iter().find_map(|prefix| name.strip_prefix(prefix))?;
    number.trim_end_matches(|it: char| it.is_ascii_lowercase()).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(list: &str) -> Architectures {
        let mut architectures = Architectures::default();
        architectures.add(list);
        architectures
    }

    #[test]
    fn warps_have_64_lanes_if_every_named_gpu_has_only_those() {
        for list in ["gfx90a", "gfx942:sramecc+:xnack-", "gfx803,gfx906", "gfx9-4-generic", "gfx000;gfx908"] {
            assert_eq!((named(list).warp_size(false), named(list).warp_size(true)), (64, 32), "{list}");
        }
        for list in ["", "native", "amdgcnspirv", "gfx1030", "gfx11-generic", "gfx90a,gfx1100", "sm_90"] {
            assert_eq!(named(list).warp_size(false), 32, "{list}");
        }
    }

    #[test]
    fn only_cuda_has_a_capability_unasked() {
        assert_eq!(named("sm_86,compute_61,sm_61,sm_90").capabilities(false), [61, 86]);
        assert_eq!(named("sm_120,sm_90a").capabilities(false), [90]);
        assert_eq!((named("native").capabilities(true), named("gfx90a").capabilities(false)), (vec![75], vec![]));
    }
}
