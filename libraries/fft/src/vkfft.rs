//! The shim's functions, in safe forms.

use std::ffi::c_int;
use std::ptr::null_mut;

use hip_abi::handles::Plain;
use library_support::Stream;

use crate::bindings::*;
use crate::error::{Error, Result, explained};
use crate::kernels::KernelSet;

unsafe extern "C" {
    safe fn vk_needs(transform: &VkTransform, needs: &mut VkNeeds) -> c_int;
    safe fn vk_create(transform: &VkTransform, kernels: &VkKernels, plan: &mut *mut VkPlan) -> c_int;
    fn vk_run(plan: *mut VkPlan, kernels: &VkKernels, inverse: bool, outer: usize, inner: usize, temp: usize) -> c_int;
    fn vk_destroy(plan: *mut VkPlan, kernels: &VkKernels);
}

fn check(result: c_int) -> Result {
    match result as u32 {
        0 => Ok(()),
        VK_NO_HOST_MEMORY | VK_NO_DEVICE_MEMORY => Err(Error(HIPFFT_ALLOC_FAILED)),
        VK_UNSUPPORTED_LENGTH => Err(Error(HIPFFT_INVALID_SIZE)),
        _ => Err(explained(HIPFFT_INTERNAL_ERROR, format_args!("VkFFT failed with its error {result}"))),
    }
}

pub fn needs(transform: &VkTransform) -> Result<VkNeeds> {
    let mut needs = VkNeeds { temporary_bytes: 0, pairs_reals: false };
    check(vk_needs(transform, &mut needs)).map(|()| needs)
}

/// VkFFT's plans for some transforms, with their tables on the current device and their kernels.
pub struct Transforms {
    kernels: KernelSet,
    plans: Vec<Option<(VkTransform, Plain<*mut VkPlan>)>>,
}

impl Transforms {
    pub fn new(transforms: impl Iterator<Item = Option<VkTransform>>, target: VkTarget) -> Result<Self> {
        let mut all = Self { kernels: KernelSet::new(target), plans: Vec::new() };
        for transform in transforms {
            let mut plan = null_mut();
            let create = |it| all.kernels.lend(Stream::default(), |kernels| check(vk_create(&it, kernels, &mut plan)));
            let created = transform.map_or(Ok(()), create);
            // A plan whose launches failed is there to be destroyed.
            all.plans.push(transform.filter(|_| !plan.is_null()).map(|it| (it, Plain(plan))));
            created?;
        }
        all.kernels.load_all().map(|()| all)
    }

    /// # Safety
    /// The addresses are those of the arrays that the transform of that index describes, and of the memory that
    /// [`needs`] asked for.
    pub unsafe fn run(&mut self, index: usize, is_inverse: bool, addresses: [usize; 3], stream: Stream) -> Result {
        let (transform, plan) = self.plans[index].as_ref().ok_or(Error(HIPFFT_INTERNAL_ERROR))?;
        let [from, to, temporary] = addresses;
        let (outer, inner) = if transform.is_real && is_inverse { (to, from) } else { (from, to) };
        // SAFETY: the plan was made with these kernels, and the caller vouches for the memory.
        self.kernels.lend(stream, |it| check(unsafe { vk_run(plan.0, it, is_inverse, outer, inner, temporary) }))
    }
}

impl Drop for Transforms {
    fn drop(&mut self) {
        let _ = self.kernels.lend(Stream::default(), |kernels| {
            // SAFETY: each was made with these kernels, and is not used again.
            self.plans.iter().flatten().for_each(|(_, plan)| unsafe { vk_destroy(plan.0, kernels) });
            Ok(())
        });
    }
}
