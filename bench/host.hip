#include "contestant.h"
#include "loops.h"

namespace {

class Host : public Contestant {
 public:
  Host(const Launch &launch, const Loops &loops) : launch(launch), loops(loops), arrays(launch.arguments.size()) {
    for (const Argument &argument : launch.arguments) {
      void *&array = arrays[values.size()];
      if (argument.is_array) array = memcpy(operator new(argument.size, kAlignment), argument.data, argument.size);
      values.push_back(argument.is_array ? &array : const_cast<void *>(argument.data));
    }
  }

  ~Host() override {
    for (void *array : arrays) operator delete(array, kAlignment);
  }

  const char *name() const override { return "OpenMP"; }

  void run(int launches) override {
    while (launches--) loops(launch.arguments[0].size, values.data());
  }

  void read_output(void *copy) override { memcpy(copy, arrays[0], launch.arguments[0].size); }

 private:
  static constexpr std::align_val_t kAlignment{64};

  const Launch &launch;
  const Loops &loops;
  std::vector<void *> arrays, values;
};

}  // namespace

void host::enter(const Launch &launch, Contestants &contestants) {
  auto found = loops_by_name.find(launch.name);
  if (found != loops_by_name.end()) contestants.push_back(std::make_unique<Host>(launch, found->second));
}
