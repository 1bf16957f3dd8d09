// SGEMM on a GPU, beside CLBlast with its default tuning on the first GPU that OpenCL has.
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>

#include "rivals.h"

int main() {
  cublasHandle_t handle;
  check(cublasCreate(&handle));
  cl_platform_id platforms[16];
  cl_uint count = 0;
  cl_device_id device = nullptr;
  clGetPlatformIDs(16, platforms, &count);
  for (cl_uint i = 0; i < count && !device; i++) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, nullptr);
  require(device, "OpenCL has no GPU");
  const cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  const size_t n = is_large_gpu() ? 4096 : 1024, bytes = n * n * sizeof(float);
  const float one = 1, zero = 0;
  std::vector<float> host = small_integers(n * n);
  auto buffer = [&] { return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, host.data(), nullptr); };
  const cl_mem a = buffer(), c = buffer();
  float *const da = upload(host), *const dc = upload(host);
  race(
      "sgemm_" + std::to_string(n), "CLBlast",
      [&] { check(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, da, n, da, n, &zero, dc, n)); },
      [&] {
        const auto status = CLBlastSgemm(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, n, n, n, 1, a,
                                         0, n, a, 0, n, 0, c, 0, n, &queue, nullptr);
        require(status == CLBlastSuccess && clFinish(queue) == CL_SUCCESS, "CLBlast failed");
      },
      [&] {
        clEnqueueReadBuffer(queue, c, CL_TRUE, 0, bytes, host.data(), 0, nullptr, nullptr);
        return host == download(dc, n * n);
      });
}
