// Every way to plan and to execute, work areas, threads, and what bad arguments get.
// FLAGS: -lcufft -lhipfft
// SLOW-ON: zink pocl system source radeonsi neo
#include <cufftXt.h>
#include <hipfft/hipfftXt.h>

#include <thread>

#include "check.h"

// Transforms of one element need no kernel of VkFFT's, so these plans cost little.
template <class In, class Out, class Execute>
void check_type(cufftType type, Execute execute) {
  In *in;
  Out *out;
  CHECK(cudaMallocManaged(&in, sizeof *in));
  CHECK(cudaMallocManaged(&out, sizeof *out));
  using Real = std::conditional_t<sizeof(In) == 16 || sizeof(Out) == 16, double, float>;
  *in = {3};
  cufftHandle plan, other;
  CHECK(cufftPlan3d(&plan, 1, 1, 1, type));
  CHECK(cufftPlan2d(&other, 1, 1, type == CUFFT_C2C ? CUFFT_Z2Z : CUFFT_C2C));
  CHECK_ERROR(execute(other, in, out), CUFFT_INVALID_VALUE);
  CHECK(execute(plan, in, out));
  CHECK(cudaDeviceSynchronize());
  CHECK_EQ(*reinterpret_cast<Real *>(out), 3);
  CHECK(cufftDestroy(plan));
  CHECK(cufftDestroy(other));
}

void check_types() {
  check_type<float2, float2>(CUFFT_C2C, [](auto... all) { return cufftExecC2C(all..., CUFFT_FORWARD); });
  check_type<double2, double2>(CUFFT_Z2Z, [](auto... all) { return cufftExecZ2Z(all..., CUFFT_INVERSE); });
  check_type<float, float2>(CUFFT_R2C, cufftExecR2C);
  check_type<float2, float>(CUFFT_C2R, cufftExecC2R);
  check_type<double, double2>(CUFFT_D2Z, cufftExecD2Z);
  check_type<double2, double>(CUFFT_Z2D, cufftExecZ2D);
}

void check_estimates() {
  cufftHandle plan;
  CHECK(cufftCreate(&plan));
  int n = 1 << 20;
  long long wide = n;
  size_t sizes[9], none;
  CHECK(cufftEstimate1d(n, CUFFT_C2C, 1, sizes));
  CHECK(cufftEstimate2d(1, n, CUFFT_C2C, sizes + 1));
  CHECK(cufftEstimate3d(n, 1, 1, CUFFT_C2C, sizes + 2));
  CHECK(cufftEstimateMany(1, &n, nullptr, 0, 0, nullptr, 0, 0, CUFFT_C2C, 1, sizes + 3));
  CHECK(cufftGetSize1d(plan, n, CUFFT_C2C, 1, sizes + 4));
  CHECK(cufftGetSize2d(plan, n, 1, CUFFT_C2C, sizes + 5));
  CHECK(cufftGetSize3d(plan, 1, n, 1, CUFFT_C2C, sizes + 6));
  CHECK(cufftGetSizeMany64(plan, 1, &wide, nullptr, 0, 0, nullptr, 0, 0, CUFFT_C2C, 1, sizes + 7));
  CHECK(cufftXtGetSizeMany(plan, 1, &wide, &wide, 1, n, CUDA_C_32F, &wide, 1, n, CUDA_C_32F, 1, sizes + 8, CUDA_C_32F));
  for (size_t size : sizes) CHECK_EQ(size, n * sizeof(cufftComplex));
  CHECK(cufftEstimate2d(256, 256, CUFFT_R2C, &none));
  CHECK_EQ(none, 0u);
  CHECK(cufftDestroy(plan));
}

// Each thread has a plan, a stream and a work area of its own. Its impulse is at that index.
void check_impulse(int index) {
  int n = 4;
  size_t estimate, bytes, later;
  cufftHandle plan;
  CHECK(cufftCreate(&plan));
  CHECK(cufftSetAutoAllocation(plan, 0));
  CHECK(cufftGetSizeMany(plan, 1, &n, &n, 2, 8, &n, 1, 4, CUFFT_C2C, 1, &estimate));
  CHECK(cufftMakePlanMany(plan, 1, &n, &n, 2, 8, &n, 1, 4, CUFFT_C2C, 1, &bytes));
  CHECK(cufftGetSize(plan, &later));
  CHECK_THAT(bytes > 0 && estimate == bytes && later == bytes);
  CHECK_ERROR(cufftMakePlan1d(plan, 8, CUFFT_C2C, 1, &bytes), CUFFT_INVALID_PLAN);

  cufftComplex host[12] = {}, *data, *work;
  host[2 * index].x = 1;
  CHECK(cudaMalloc(&data, sizeof host));
  CHECK(cudaMalloc(&work, bytes));
  CHECK(cufftSetStream(plan, cudaStreamPerThread));
  CHECK(cudaMemcpyAsync(data, host, sizeof host, cudaMemcpyHostToDevice, cudaStreamPerThread));
  CHECK_ERROR(cufftExecC2C(plan, data, data, CUFFT_FORWARD), CUFFT_NO_WORKSPACE);
  CHECK(cufftSetWorkArea(plan, work));
  CHECK_ERROR(cufftExecC2C(plan, data, data, 0), CUFFT_INVALID_VALUE);
  CHECK_ERROR(cufftExecC2C(plan, nullptr, data, CUFFT_FORWARD), CUFFT_INVALID_VALUE);
  CHECK_ERROR(cufftExecC2C(plan, data, nullptr, CUFFT_FORWARD), CUFFT_INVALID_VALUE);
  CHECK_ERROR(cufftXtExec(plan, data, &data->y, CUFFT_FORWARD), CUFFT_INVALID_VALUE);
  CHECK(cufftXtExec(plan, data, data + 8, CUFFT_INVERSE));
  CHECK(cudaMemcpyAsync(host, data, sizeof host, cudaMemcpyDeviceToHost, cudaStreamPerThread));
  CHECK(cudaStreamSynchronize(cudaStreamPerThread));
  const float cosines[] = {1, 0, -1, 0};
  for (int k = 0; k < n; k++) {
    CHECK_THAT(fabs(host[8 + k].x - cosines[k * index % 4]) + fabs(host[8 + k].y - cosines[(k * index + 3) % 4]) <
               1e-5);
  }
  for (int i = 0; i < 8; i++) CHECK_THAT(host[i].x == (i == 2 * index) && host[i].y == 0);
  CHECK(cufftDestroy(plan));
}

void check_bad_problems() {
  cufftHandle plan = 7;
  int n[] = {4, 4, 4, 4}, narrow[] = {4, 3};
  CHECK_ERROR(cufftPlan1d(&plan, 0, CUFFT_C2C, 1), CUFFT_INVALID_SIZE);
  CHECK_ERROR(cufftPlan1d(&plan, 8, CUFFT_C2C, 0), CUFFT_INVALID_SIZE);
  CHECK_ERROR(cufftPlan2d(&plan, -4, -4, CUFFT_C2C), CUFFT_INVALID_SIZE);
  CHECK_ERROR(cufftPlan1d(&plan, 0x7fffffff, CUFFT_C2C, 1), CUFFT_INVALID_SIZE);
  CHECK_ERROR(cufftPlan3d(&plan, 1 << 30, 1 << 30, 1 << 30, CUFFT_C2C), CUFFT_INVALID_SIZE);
  CHECK_ERROR(cufftPlan1d(&plan, 1 << 24, CUFFT_Z2Z, 1 << 16), CUFFT_ALLOC_FAILED);
  CHECK_ERROR(cufftPlan1d(&plan, 8, cufftType(1), 1), CUFFT_INVALID_TYPE);
  CHECK_ERROR(cufftPlan1d(nullptr, 8, CUFFT_C2C, 1), CUFFT_INVALID_VALUE);
  CHECK_ERROR(cufftEstimate1d(8, CUFFT_C2C, 1, nullptr), CUFFT_INVALID_VALUE);
  for (int rank : {0, 4})
    CHECK_ERROR(cufftPlanMany(&plan, rank, n, n, 1, 1, n, 1, 1, CUFFT_C2C, 1), CUFFT_INVALID_VALUE);
  CHECK_ERROR(cufftPlanMany(&plan, 1, nullptr, n, 1, 4, n, 1, 4, CUFFT_C2C, 1), CUFFT_INVALID_VALUE);
  CHECK_ERROR(cufftPlanMany(&plan, 1, n, n, 0, 4, n, 1, 4, CUFFT_C2C, 1), CUFFT_INVALID_VALUE);
  CHECK_ERROR(cufftPlanMany(&plan, 2, n, narrow, 1, 16, n, 1, 16, CUFFT_C2C, 1), CUFFT_INVALID_SIZE);
  CHECK_EQ(plan, 7);

  long long length = 8;
  size_t bytes = 7;
  CHECK(cufftCreate(&plan));
  auto make = [&](cudaDataType in, cudaDataType out, long long stride) {
    return cufftXtMakePlanMany(plan, 1, &length, &length, stride, 8, in, &length, 1, 8, out, 1, &bytes, out);
  };
  CHECK_ERROR(make(CUDA_C_16F, CUDA_C_16F, 1), CUFFT_NOT_SUPPORTED);
  CHECK_ERROR(make(CUDA_C_64F, CUDA_C_32F, 1), CUFFT_INVALID_VALUE);
  CHECK_ERROR(make(CUDA_C_32F, CUDA_C_32F, 1ll << 62), CUFFT_INVALID_SIZE);
  CHECK_ERROR(cufftXtSetCallback(plan, nullptr, CUFFT_CB_LD_REAL, nullptr), CUFFT_NOT_SUPPORTED);
  CHECK_EQ(bytes, 7u);
  CHECK(cufftDestroy(plan));
}

void check_bad_handles() {
  cufftHandle plan;
  cufftComplex data;
  size_t bytes;
  CHECK(cufftCreate(&plan));
  CHECK_ERROR(cufftExecC2C(plan, &data, &data, CUFFT_FORWARD), CUFFT_INVALID_PLAN);
  CHECK(cufftDestroy(plan));
  for (cufftHandle bad : {plan, 0, CUFFT_PLAN_NULL}) {
    CHECK_ERROR(cufftMakePlan2d(bad, 4, 4, CUFFT_C2C, &bytes), CUFFT_INVALID_PLAN);
    CHECK_ERROR(cufftSetStream(bad, nullptr), CUFFT_INVALID_PLAN);
    CHECK_ERROR(cufftDestroy(bad), CUFFT_INVALID_PLAN);
  }
}

void check_where_vendors_differ() {
  int n = 1, version, major;
  hipfftHandle hip_plan;
  cufftHandle plan;
  CHECK_ERROR(hipfftPlanMany(&hip_plan, 1, &n, &n, 1, 1, nullptr, 1, 1, HIPFFT_C2C, 1), HIPFFT_INVALID_VALUE);
  CHECK(cufftPlanMany(&plan, 1, &n, &n, 1, 1, nullptr, 1, 1, CUFFT_C2C, 1));
  CHECK(cufftDestroy(plan));
  CHECK(hipfftDestroy(nullptr));
  CHECK(cufftGetVersion(&version));
  CHECK(cufftGetProperty(MAJOR_VERSION, &major));
  CHECK_THAT(version == CUFFT_VERSION && major == CUFFT_VER_MAJOR);
  CHECK(hipfftGetVersion(&version));
  CHECK_EQ(version, hipfftVersionMajor * 10000 + hipfftVersionMinor * 100 + hipfftVersionPatch);
}

int main() {
  check_types();
  check_estimates();
  std::thread threads[4];
  for (int i = 0; i < 4; i++) threads[i] = std::thread(check_impulse, i);
  for (std::thread &thread : threads) thread.join();
  check_bad_problems();
  check_bad_handles();
  check_where_vendors_differ();
  return pass();
}
