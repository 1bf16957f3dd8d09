// Device printf gives the host's text for all of C's formats, from strings in any memory; calls stay whole and in
// order; every kind of wait prints; and a full buffer says so.
// FLAGS: -Wno-format
#include "capture.h"

#include <cwchar>

__device__ char in_global[] = "global";

__host__ __device__ void print_formats(int one, const char *own, const char *format) {
  const long long big = -0x123456789abcdefLL * one;
  const double real = 123.456 * one;
  printf("plain %% text\n");
  printf("%d %i %u %o %x %X %c|%hhd %hhu %hd %hu\n", -one, one, -one, 8 * one, 255 * one, 255 * one, 64 + one,
         200 * one, 300 * one, 40000 * one, -one);
  printf("%ld %llu %jd %zu %td %#llx %#o|%+d % d %05d %-5d| %.4d %8.4d %.0d\n", long(big), big, intmax_t(big),
         size_t(big), ptrdiff_t(big), big, 8 * one, one, one, -one, one, one, one, 0);
  printf("%f %F %e %E %g %G %a %A %lf %Lf|%#.0f %+12.3e %-10g| %010.2f %f %F %.60f\n", real, real, real, real, real,
         real * 1e-9, real, real, real, (long double)real, real, real, real, -real, real / 0, NAN * one, 0.1f * one);
  printf("%*d|%-*d|%*d|%.*f|%*.*s|%.*s\n", 6 * one, 1, 6, 2, -6, 3, 2 * one, real, 8, 3 * one, own, -one, own);
  printf("%s|%10s|%-10s|%.0s|%p %p|%lc %ls %.2ls\n", own, own, own, own, (void *)big, nullptr, wint_t('w'), L"wide",
         L"wide");
  printf("%%s %c%s %5%%s 50%\t%s 100%y\n", 's', own, own, own);
  printf(format, own, one);
}

__global__ void formats(int one, const char *format) {
  char own[] = {'o', 'w', char('m' + one), 'e', 'd', 0};
  __shared__ char in_shared[4];
  print_formats(one, own, format);
  memcpy(in_shared, own, 4);
  printf("%s %.4s\n", in_global, in_shared);
  printf("null: [%s] too few: %d %s %d\n", (char *)nullptr, one);
}

__global__ void count(int lines, bool fail) {
  for (int line = 0; line < lines; ++line) printf("<%d.%d says %s %d>\n", blockIdx.x, threadIdx.x, "line", line);
  assert(!fail);
}

void test_formats() {
  const char format[] = "from memory: %s %d\n";
  char *on_device;
  CHECK(hipMalloc(&on_device, sizeof format));
  CHECK(hipMemcpy(on_device, format, sizeof format, hipMemcpyHostToDevice));
  std::string want = output_of([&] { print_formats(1, "owned", format); }) + "global owne\nnull: [] too few: 1 %s %d\n";
  std::string got = output_of([&] { formats<<<1, 1>>>(1, on_device), (void)hipDeviceSynchronize(); });
  if (got != want) printf("got:\n%swant:\n%s", got.c_str(), want.c_str());
  CHECK_THAT(got == want);
}

void test_many_threads() {
  std::string text = output_of([] { count<<<3, 50>>>(2, false), (void)hipDeviceSynchronize(); });
  CHECK_EQ(occurrences(text, "\n"), 300);
  for (int thread = 0; thread < 150; ++thread) {
    std::string start = "<" + std::to_string(thread / 50) + "." + std::to_string(thread % 50) + " says line ";
    CHECK_THAT(text.find(start + "0>\n") < text.find(start + "1>\n") && text.find(start + "1>\n") != text.npos);
  }
}

void test_waits() {
  hipStream_t stream;
  hipEvent_t event;
  int *word, copy;
  CHECK(hipStreamCreate(&stream));
  CHECK(hipEventCreate(&event));
  CHECK(hipMalloc(&word, sizeof *word));
  auto printed_by = [&](auto wait) {
    return output_of([&] { count<<<1, 1, 0, stream>>>(1, false), (void)wait(), printf("after"); }) ==
           "<0.0 says line 0>\nafter";
  };
  CHECK_THAT(printed_by([&] { return hipStreamSynchronize(stream); }));
  CHECK_THAT(printed_by([&] { return (void)hipEventRecord(event, stream), hipEventSynchronize(event); }));
  CHECK_THAT(printed_by([&] { return hipMemcpy(&copy, word, sizeof copy, hipMemcpyDeviceToHost); }));
  CHECK_THAT(printed_by([&] {
    while (hipStreamQuery(stream) == hipErrorNotReady) continue;
  }));
  CHECK_THAT(printed_by([&] { return (void)hipStreamDestroy(stream), hipDeviceSynchronize(); }));
}

void test_full_buffer() {
  CHECK(hipDeviceReset());
  CHECK(hipDeviceSetLimit(hipLimitPrintfFifoSize, 4096));
  hipError_t waited;
  std::string text = output_of([&] { count<<<1, 1>>>(1000, true), waited = hipDeviceSynchronize(); });
  CHECK_EQ(waited, hipErrorAssert);
  CHECK_EQ(text.find("<0.0 says line 0>\n<0.0 says line 1>\n"), 0u);
  CHECK_EQ(occurrences(text, "<"), occurrences(text, ">\n"));
  CHECK_EQ(occurrences(text, "hipLimitPrintfFifoSize"), 1);
  CHECK_EQ(occurrences(text, "Assertion `!fail` failed"), 1);
}

int main() {
  test_formats();
  test_many_threads();
  test_waits();
  test_full_buffer();
  return pass();
}
