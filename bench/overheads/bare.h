// The least that a program must do to use OpenCL: the yardstick for the runtime's overheads.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>

inline void require(int status) {
  if (status == 0) return;
  fprintf(stderr, "a call failed with %d\n", status);
  exit(1);
}

// The first GPU, or else the first device.
inline cl_device_id best_device() {
  cl_platform_id platforms[16];
  cl_uint count;
  cl_device_id device;
  require(clGetPlatformIDs(16, platforms, &count));
  for (cl_uint i = 0; i < count && i < 16; i++)
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, nullptr) == CL_SUCCESS) return device;
  require(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  return device;
}

struct Bare {
  cl_mem buffer(size_t bytes) const { return clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr); }

  cl_program from_source(const char *text) const {
    return clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  }

  cl_kernel build(cl_program program, const char *name) const {
    require(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
    return clCreateKernel(program, name, nullptr);
  }

  template <class... Arguments>
  void launch(cl_kernel kernel, size_t blocks, size_t threads, Arguments... arguments) const {
    cl_uint index = 0;
    (require(clSetKernelArg(kernel, index++, sizeof arguments, &arguments)), ...);
    const size_t all = blocks * threads;
    require(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &all, &threads, 0, nullptr, nullptr));
  }

  void write(cl_mem to, const void *from, size_t bytes) const {
    require(clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, bytes, from, 0, nullptr, nullptr));
  }

  void read(void *to, cl_mem from, size_t bytes) const {
    require(clEnqueueReadBuffer(queue, from, CL_TRUE, 0, bytes, to, 0, nullptr, nullptr));
  }

  void finish() const { require(clFinish(queue)); }

  cl_device_id device = best_device();
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
};
