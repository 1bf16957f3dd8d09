// VkFFT, as a generator and scheduler of kernels.
//
// Its back ends for HIP and CUDA print the same language. This is CUDA's, since only that has radices 16 and 32 and
// the wide accesses that long transforms need. It is C++ so that tables are computed in long double, but must
// need nothing of C++'s runtime.

#include <locale.h>

#include "hooks.h"

#define VKFFT_BACKEND 1

// Its scheduler is included below, behind a function of ours.
static int schedule(void *application, void *plan, int axis);
#define VKFFT_SCHEDULER_H
#define VkFFTScheduler(...) static_cast<VkFFTResult>(schedule(__VA_ARGS__))
#include <vkFFT.h>
#undef VkFFTScheduler
#undef VKFFT_SCHEDULER_H
#include <vkFFT/vkFFT_PlanManagement/vkFFT_HostFunctions/vkFFT_Scheduler.h>

static_assert(int(VK_NO_HOST_MEMORY) == VKFFT_ERROR_MALLOC_FAILED &&
              int(VK_UNSUPPORTED_LENGTH) == VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH &&
              int(VK_NO_DEVICE_MEMORY) == VKFFT_ERROR_FAILED_TO_ALLOCATE);

// VkFFT keeps pointers to these members, and reads the addresses at each launch.
struct VkPlan {
  VkFFTApplication application;
  void *outer, *inner, *temporary;
  pfUINT temporary_bytes;
  CUdevice device;
};

// VkFFT would make kernels and tables for an axis that it skips.
static int schedule(void *application, void *plan, int axis) {
  auto app = static_cast<VkFFTApplication *>(application);
  if (app->configuration.omitDimension[axis]) return VKFFT_SUCCESS;
  return VkFFTScheduler(app, static_cast<VkFFTPlan *>(plan), axis);
}

static bool has_radices_for(pfUINT length) {
  for (pfUINT radix = 2; radix <= 13; radix++) {
    while (length % radix == 0) length /= radix;
  }
  return length == 1;
}

static VkFFTConfiguration configuration(const VkTransform &transform, VkPlan &plan) {
  VkFFTConfiguration it = {};
  it.device = &plan.device;
  it.buffer = &plan.inner;
  it.inputBuffer = &plan.outer;
  it.isInputFormatted = 1;
  it.inverseReturnToInputBuffer = transform.is_real;
  it.FFTdim = transform.rank;
  it.numberBatches = transform.batch;
  it.omitDimension[0] = transform.skips_first_axis;
  it.doublePrecision = transform.is_double;
  it.performR2C = transform.is_real;
  it.makeForwardPlanOnly = !transform.has_inverse;
  it.makeInversePlanOnly = !transform.has_forward;
  it.useUint64 = transform.has_wide_indices;
  // Two real rows can share a complex transform, but then also their rounding errors and NaNs. Batches must not.
  it.disableMergeSequencesR2C = transform.rank == 1;
  it.useLUT = !transform.target.computes_float_sines;
  for (unsigned axis = 0; axis < transform.rank; axis++) {
    it.size[axis] = transform.lengths[axis];
    it.bufferStride[axis] = transform.strides[axis];
    it.inputBufferStride[axis] = transform.outer_strides[axis];
    // Without a table, Rader's algorithm puts numbers in the source that the device has computed.
    if (!it.omitDimension[axis] && !has_radices_for(it.size[axis])) it.useLUT = 1;
  }
  if (transform.avoids_rader) {
    it.fixMinRaderPrimeMult = it.fixMaxRaderPrimeMult = it.fixMinRaderPrimeFFT = it.fixMaxRaderPrimeFFT = 17;
  }
  return it;
}

int vk_needs(const VkTransform *transform, VkNeeds *needs) {
  hooks::call = {transform};
  auto plan = static_cast<VkPlan *>(calloc(1, sizeof(VkPlan)));
  if (!plan) return VKFFT_ERROR_MALLOC_FAILED;
  VkFFTApplication *app = &plan->application;
  int result = setConfigurationVkFFT(app, configuration(*transform, *plan));
  // Both directions have one schedule.
  VkFFTPlan *&passes = transform->has_forward ? app->localFFTPlan : app->localFFTPlan_inverse;
  if (!result && !(passes = static_cast<VkFFTPlan *>(calloc(1, sizeof *passes)))) result = VKFFT_ERROR_MALLOC_FAILED;
  bool has_several_passes = false;
  for (unsigned axis = 0; !result && axis < transform->rank; axis++) {
    result = schedule(app, passes, axis);
    has_several_passes |= passes->numAxisUploads[axis] > 1;
  }
  if (!result) *needs = {has_several_passes ? *app->configuration.tempBufferSize : 0, passes->bigSequenceEvenR2C != 0};
  deleteVkFFT(app);
  free(plan);
  return result;
}

int vk_create(const VkTransform *transform, const VkKernels *kernels, VkPlan **created) {
  hooks::call = {transform, kernels};
  auto plan = static_cast<VkPlan *>(calloc(1, sizeof(VkPlan)));
  if (!plan) return VKFFT_ERROR_MALLOC_FAILED;
  VkFFTConfiguration it = configuration(*transform, *plan);
  it.userTempBuffer = 1;
  it.tempBuffer = &plan->temporary;
  // The caller has the true size from `vk_needs`.
  it.tempBufferSize = &(plan->temporary_bytes = INT64_MAX);
  // It prints numbers with sprintf, and the program's locale may have a decimal comma.
  const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr), programs = uselocale(plain);
  int result = initializeVkFFT(&plan->application, it);
  uselocale(programs);
  if (plain) freelocale(plain);
  if (!result && hooks::call.has_failed) result = VKFFT_ERROR_FAILED_TO_COPY;
  if (result) {
    vk_destroy(plan, kernels);
  } else {
    *created = plan;
  }
  return result;
}

int vk_run(VkPlan *plan, const VkKernels *kernels, bool is_inverse, void *outer, void *inner, void *temporary) {
  hooks::call = {nullptr, kernels};
  plan->outer = outer;
  plan->inner = inner;
  plan->temporary = temporary;
  VkFFTLaunchParams unchanged = {};
  return VkFFTAppend(&plan->application, is_inverse ? 1 : -1, &unchanged);
}

void vk_destroy(VkPlan *plan, const VkKernels *kernels) {
  hooks::call = {nullptr, kernels};
  deleteVkFFT(&plan->application);
  free(plan);
}
