#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <fstream>
#include <sstream>

#include "contestant.h"

namespace {

// The values of IDIOM in idioms.cl.
constexpr int kIdioms = 3;

void check(cl_int status) {
  if (status != CL_SUCCESS) fail("OpenCL error " + std::to_string(status));
}

// Calls one of OpenCL's functions that give their status through their last parameter.
template <class Function, class... Arguments>
auto create(Function function, Arguments... arguments) {
  cl_int status;
  auto object = function(arguments..., &status);
  check(status);
  return object;
}

cl_device_id find_device(const std::string &wanted) {
  cl_platform_id platforms[16];
  cl_uint platform_count;
  check(clGetPlatformIDs(16, platforms, &platform_count));
  for (cl_uint p = 0; p < std::min(platform_count, 16u); p++) {
    cl_device_id devices[16];
    cl_uint count = 0;
    clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16, devices, &count);
    for (cl_uint d = 0; d < std::min(count, 16u); d++) {
      char name[256];
      check(clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, nullptr));
      if (strstr(name, wanted.c_str())) return devices[d];
    }
  }
  fail("OpenCL has no device named " + wanted);
}

struct Session {
  cl_device_id device = find_device(native::device_name());
  cl_context context = create(clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  cl_command_queue queue = create(clCreateCommandQueue, context, device, 0);
};

Session &session() {
  static Session session;
  return session;
}

std::string read_file(const std::string &path) {
  std::ifstream file(path);
  if (!file) fail("cannot read " + path);
  return (std::stringstream() << file.rdbuf()).str();
}

// The file's head and one of its kernels, so that the others cost no time to build.
std::string twin_source(const Launch &launch, const std::string &folder) {
  std::string stem = launch.file.substr(launch.file.rfind('/') + 1);
  std::string text = read_file(folder + "/" + stem.substr(0, stem.rfind('.')) + ".cl");
  size_t name = text.find(" " + launch.name + "(");
  if (name == std::string::npos) fail(launch.name + " has no twin in OpenCL C");
  size_t start = text.rfind("\nKERNEL", name), end = text.find("\nKERNEL", name);
  return read_file(folder + "/../idioms.cl") + text.substr(0, text.find("\nKERNEL")) + text.substr(start, end - start);
}

cl_kernel build(const std::string &source, const std::string &name, int idiom) {
  const char *text = source.c_str();
  cl_program program = create(clCreateProgramWithSource, session().context, 1, &text, nullptr);
  if (clBuildProgram(program, 0, nullptr, ("-DIDIOM=" + std::to_string(idiom)).c_str(), nullptr, nullptr)) {
    std::string log(1 << 16, 0);
    clGetProgramBuildInfo(program, session().device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
    fail(log.c_str());
  }
  cl_kernel kernel = create(clCreateKernel, program, name.c_str());
  check(clReleaseProgram(program));
  return kernel;
}

class Twin : public Contestant {
 public:
  Twin(const Launch &launch, cl_kernel kernel) : launch(launch), kernel(kernel) {
    cl_uint index = 0;
    for (const Argument &argument : launch.arguments) {
      if (argument.is_array) {
        arrays.push_back(create(clCreateBuffer, session().context, CL_MEM_COPY_HOST_PTR, argument.size,
                                const_cast<void *>(argument.data)));
        check(clSetKernelArg(kernel, index++, sizeof(cl_mem), &arrays.back()));
      } else {
        check(clSetKernelArg(kernel, index++, argument.size, argument.data));
      }
    }
  }

  ~Twin() override {
    for (cl_mem array : arrays) check(clReleaseMemObject(array));
    check(clReleaseKernel(kernel));
  }

  const char *name() const override { return "OpenCL"; }

  void run(int launches) override {
    size_t local[] = {launch.block.x, launch.block.y, launch.block.z};
    size_t global[] = {launch.grid.x * local[0], launch.grid.y * local[1], launch.grid.z * local[2]};
    while (launches--)
      check(clEnqueueNDRangeKernel(session().queue, kernel, 3, nullptr, global, local, 0, nullptr, nullptr));
    check(clFinish(session().queue));
  }

  void read_output(void *copy) override {
    check(clEnqueueReadBuffer(session().queue, arrays[0], CL_TRUE, 0, launch.arguments[0].size, copy, 0, nullptr,
                              nullptr));
  }

 private:
  const Launch &launch;
  cl_kernel kernel;
  std::vector<cl_mem> arrays;
};

}  // namespace

bool opencl::device_is_gpu() {
  cl_device_type type;
  check(clGetDeviceInfo(session().device, CL_DEVICE_TYPE, sizeof type, &type, nullptr));
  return type & CL_DEVICE_TYPE_GPU;
}

void opencl::enter(const Launch &launch, const std::string &folder, Contestants &contestants) {
  std::string source = twin_source(launch, folder);
  for (int idiom = 0; idiom < kIdioms; idiom++) {
    contestants.push_back(std::make_unique<Twin>(launch, build(source, launch.name, idiom)));
  }
}
