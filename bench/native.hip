#include "contestant.h"

#ifdef __NVCC__
#define API(name) cuda##name
#define COMPILER "nvcc"
using Properties = cudaDeviceProp;
#else
#define API(name) hip##name
#define COMPILER "hipspv"
using Properties = hipDeviceProp_t;
#endif

namespace {

void check(API(Error_t) status) {
  if (status != API(Success)) fail(API(GetErrorString)(status));
}

class Native : public Contestant {
 public:
  explicit Native(const Launch &launch) : launch(launch), arrays(launch.arguments.size()) {
    for (const Argument &argument : launch.arguments) {
      void *&array = arrays[values.size()];
      if (argument.is_array) {
        check(API(Malloc)(&array, argument.size));
        check(API(Memcpy)(array, argument.data, argument.size, API(MemcpyHostToDevice)));
      }
      values.push_back(argument.is_array ? &array : const_cast<void *>(argument.data));
    }
  }

  ~Native() override {
    for (void *array : arrays) check(API(Free)(array));
  }

  const char *name() const override { return COMPILER; }

  void run(int launches) override {
    while (launches--) check(API(LaunchKernel)(launch.kernel, launch.grid, launch.block, values.data(), 0, nullptr));
    check(API(DeviceSynchronize)());
  }

  void read_output(void *copy) override {
    check(API(Memcpy)(copy, arrays[0], launch.arguments[0].size, API(MemcpyDeviceToHost)));
  }

 private:
  const Launch &launch;
  std::vector<void *> arrays, values;
};

}  // namespace

std::string native::device_name() {
  Properties properties;
  check(API(GetDeviceProperties)(&properties, 0));
  return properties.name;
}

void native::enter(const Launch &launch, Contestants &contestants) {
  contestants.push_back(std::make_unique<Native>(launch));
}
