// printf gives the length of its text, for random flags, widths, precisions and values of every conversion.
#include "capture.h"

#include <random>

struct Call {
  char format[24];
  int star;
  long long bits;
  int result;
};

// On the device, a double and its bits make the same variadic argument.
__global__ void print_each(Call *calls) {
  Call &call = calls[blockIdx.x * blockDim.x + threadIdx.x];
  call.result = printf(call.format, call.star, call.bits, "some text");
}

int on_host(const Call &call, bool is_real) {
  return is_real ? snprintf(nullptr, 0, call.format, call.star, __builtin_bit_cast(double, call.bits), "some text")
                 : snprintf(nullptr, 0, call.format, call.star, call.bits, "some text");
}

std::mt19937_64 engine(5);

template <class T>
T any_of(std::initializer_list<T> choices) {
  return choices.begin()[engine() % choices.size()];
}

Call random_call(bool is_real) {
  std::string format = any_of({"%", "a %% %"});
  for (char flag : {'-', '+', ' ', '#', '0'}) format.append(engine() % 4 == 0, flag);
  format += any_of({"*", ".*", "9.*", "*.0", "*.3"});
  if (!is_real) format += any_of({"", "hh", "h", "l", "ll", "z"});
  format += is_real ? "aAeEfFgGg"[engine() % 9] : "diuoxX"[engine() % 6];
  format += any_of({"\n", "%s", "%.4s|", "%12s"});
  const double real = any_of({0.0, -0.5, 9.5, 0.00009999, 99.99996, 1e100, 9.9999999e99, 5e-324, 1 / 0.0, 0.1, 1250.0,
                              __builtin_bit_cast(double, engine()), (engine() % 100000) / 64.0});
  const long long whole = (long long)engine() >> engine() % 64;
  Call call = {{}, int(engine() % 24) - 4, is_real ? __builtin_bit_cast(long long, real) : whole};
  strcpy(call.format, format.c_str());
  return call;
}

int main() {
  const int count = 2048;
  Call *calls;
  CHECK(hipMallocManaged(&calls, count * sizeof *calls));
  for (int i = 0; i < count; ++i) calls[i] = random_call(i % 2);
  const std::string text = output_of([&] { print_each<<<count / 64, 64>>>(calls), (void)hipDeviceSynchronize(); });
  size_t total = 0;
  for (int i = 0; i < count; ++i) {
    const Call &call = calls[i];
    if (call.result != on_host(call, i % 2)) printf("%s of %d, %#llx\n", call.format, call.star, call.bits);
    CHECK_EQ_AT(i, call.result, on_host(call, i % 2));
    total += call.result;
  }
  CHECK_EQ(text.size(), total);
  return pass();
}
