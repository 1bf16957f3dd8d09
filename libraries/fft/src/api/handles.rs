//! Live plans. cuFFT's handle is an `int`, so the runtime's table of handles does not serve.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use library_support::Stream;
use parking_lot::{Mutex, RwLock};

use crate::bindings::*;
use crate::error::{Error, Out, Result, require};
use crate::plan::Plan;

static PLANS: RwLock<BTreeMap<usize, Arc<Mutex<Plan>>>> = RwLock::new(BTreeMap::new());
/// No number is used twice, and small ones that a program passes by mistake never are.
static NEXT: AtomicUsize = AtomicUsize::new(0x1_0000);

pub type HipHandle = usize;
pub type CudaHandle = c_int;

pub trait PlanHandle: Copy + TryFrom<usize> + TryInto<usize> {
    /// hipFFT lets a program destroy the null plan, and refuses a layout that embeds only one array.
    const IS_HIP: bool;

    fn new(plan: Plan) -> Result<Self> {
        let number = NEXT.fetch_add(1, Relaxed);
        let handle = Self::try_from(number).or(Err(Error(HIPFFT_ALLOC_FAILED)))?;
        PLANS.write().insert(number, Arc::new(Mutex::new(plan)));
        Ok(handle)
    }

    fn number(self) -> usize {
        self.try_into().unwrap_or_default()
    }

    fn with<T>(self, work: impl FnOnce(&mut Plan) -> Result<T>) -> Result<T> {
        let plan = PLANS.read().get(&self.number()).cloned().ok_or(Error(HIPFFT_INVALID_PLAN))?;
        work(&mut plan.lock())
    }
}

impl PlanHandle for HipHandle {
    const IS_HIP: bool = true;
}

impl PlanHandle for CudaHandle {
    const IS_HIP: bool = false;
}

both_vendors! {
    fn Create(handle: Out<Handle>) {
        handle.check()?;
        handle.write(Handle::new(Plan::new())?)
    }

    fn Destroy(handle: Handle) {
        // Freeing waits for the device, so it comes after the lock is released.
        let plan = PLANS.write().remove(&handle.number());
        require(plan.is_some() || (Handle::IS_HIP && handle == 0), HIPFFT_INVALID_PLAN)
    }

    fn SetStream(handle: Handle, stream: Stream) {
        handle.with(|plan| {
            plan.stream = stream;
            Ok(())
        })
    }

    fn SetAutoAllocation(handle: Handle, allocates: c_int) {
        handle.with(|plan| {
            plan.allocates = allocates != 0;
            Ok(())
        })
    }

    fn SetWorkArea(handle: Handle, address: usize) {
        handle.with(|plan| plan.set_work_area(address))
    }

    fn GetSize(handle: Handle, bytes: Out<usize>) {
        bytes.write(handle.with(Plan::work_bytes)?)
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipfftExtPlanScaleFactor(handle: HipHandle, scale: f64) -> hipfftResult {
    let set = |plan: &mut Plan| require(scale.is_finite(), HIPFFT_INVALID_VALUE).map(|()| plan.scale = scale);
    hip_abi::boundary::entry(|| handle.with(set))
}
