// usage: stress [OPERATIONS [SEED]]
// Sixteen threads mix allocations, copies, fills, launches, events, host functions and graphs on many streams. Each
// keeps a model of what its buffers should hold, and checks every value that comes back. A long run also checks that
// the process has stopped growing.
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <random>
#include <thread>
#include <vector>

#include "check.h"

constexpr int kThreads = 16, kBuffers = 4, kBlock = 64;
using Words = std::vector<unsigned>;

__global__ void mix(unsigned *values, const unsigned *others, unsigned count, unsigned term) {
  for (unsigned i = threadIdx.x; i < count; i += blockDim.x) values[i] = values[i] * 3 + others[i] + term;
}

hipStream_t shared_streams[3];
std::atomic<long> operations_done, inspections_due;

enum Kind { kDevice, kPooled, kPinned, kManaged, kKinds };

struct Buffer {
  Kind kind = kDevice;
  unsigned *data = nullptr;
  Words want;
};

// A host function that checks a pinned copy.
struct Inspection {
  static void run(void *pointer) {
    auto *it = static_cast<Inspection *>(pointer);
    CHECK_THAT(std::equal(it->want.begin(), it->want.end(), it->got));
    delete it;
    inspections_due--;
  }

  const unsigned *got;
  Words want;
};

// All its work is one chain, which moves between streams by events.
class Worker {
 public:
  explicit Worker(unsigned seed) : random(seed) {
    CHECK(hipStreamCreateWithFlags(&own, hipStreamNonBlocking));
    CHECK(hipStreamCreateWithFlags(&capturing, hipStreamNonBlocking));
    CHECK(hipEventCreateWithFlags(&event, below(2) ? hipEventDefault : hipEventDisableTiming));
    CHECK(hipHostMalloc(&landing, kMostWords * sizeof(unsigned)));
    for (Buffer &buffer : buffers) allocate(buffer);
  }

  ~Worker() {
    for (Buffer &buffer : buffers) {
      read(buffer);
      release(buffer);
    }
    CHECK(hipHostFree(landing));
    CHECK(hipEventDestroy(event));
    CHECK(hipStreamDestroy(own));
    CHECK(hipStreamDestroy(capturing));
  }

  void operate() {
    const unsigned index = below(kBuffers);
    Buffer &buffer = buffers[index], &other = buffers[(index + 1 + below(kBuffers - 1)) % kBuffers];
    switch (below(16)) {
      case 0:
        release(buffer);
        return allocate(buffer);
      case 1:
        return upload(buffer);
      case 2:
        return fill(buffer);
      case 3:
      case 4:
        return copy(buffer, other);
      case 5:
      case 6:
        return read(buffer);
      case 7:
        return inspect(buffer);
      case 8:
      case 9:
        return change_stream();
      case 10:
        return replay(buffer, other);
      default:
        return launch(buffer, other, stream, 1);
    }
  }

 private:
  static constexpr unsigned kMostWords = 2000;

  unsigned below(unsigned limit) { return random() % limit; }
  static size_t bytes(const Buffer &buffer) { return buffer.want.size() * sizeof(unsigned); }

  void allocate(Buffer &it) {
    it.kind = below(2) ? kDevice : Kind(below(kKinds));
    it.want.resize(1 + below(kMostWords));
    if (it.kind == kDevice) CHECK(hipMalloc(&it.data, bytes(it)));
    if (it.kind == kPooled) CHECK(hipMallocAsync(&it.data, bytes(it), stream));
    if (it.kind == kPinned) CHECK(hipHostMalloc(&it.data, bytes(it)));
    if (it.kind == kManaged) CHECK(hipMallocManaged(&it.data, bytes(it)));
    fill(it);
  }

  void release(Buffer &it) { CHECK(it.kind == kPooled ? hipFreeAsync(it.data, stream) : hipFree(it.data)); }

  void upload(Buffer &it) {
    for (unsigned &word : it.want) word = random();
    CHECK(hipMemcpyAsync(it.data, it.want.data(), bytes(it), hipMemcpyDefault, stream));
  }

  void fill(Buffer &it) {
    std::fill(it.want.begin(), it.want.end(), random());
    CHECK(hipMemsetD32Async(it.data, it.want[0], it.want.size(), stream));
  }

  void copy(Buffer &to, const Buffer &from) {
    std::copy_n(from.want.begin(), std::min(to.want.size(), from.want.size()), to.want.begin());
    CHECK(hipMemcpyAsync(to.data, from.data, std::min(bytes(to), bytes(from)), hipMemcpyDefault, stream));
  }

  // The launch will run `runs` times.
  void launch(Buffer &to, const Buffer &from, hipStream_t in, int runs) {
    const unsigned count = std::min(to.want.size(), from.want.size()), term = random();
    mix<<<1, kBlock, 0, in>>>(to.data, from.data, count, term);
    CHECK(hipGetLastError());
    while (runs--)
      for (unsigned i = 0; i < count; i++) to.want[i] = to.want[i] * 3 + from.want[i] + term;
  }

  void replay(Buffer &to, const Buffer &from) {
    hipGraph_t graph;
    hipGraphExec_t instance;
    CHECK(hipStreamBeginCapture(capturing, hipStreamCaptureModeThreadLocal));
    launch(to, from, capturing, 2);
    CHECK(hipStreamEndCapture(capturing, &graph));
    CHECK(hipGraphInstantiate(&instance, graph, nullptr, nullptr, 0));
    for (int run = 0; run < 2; run++) CHECK(hipGraphLaunch(instance, stream));
    CHECK(hipGraphExecDestroy(instance));
    CHECK(hipGraphDestroy(graph));
  }

  void read(const Buffer &it) {
    Words got(it.want.size());
    CHECK(hipMemcpyWithStream(got.data(), it.data, bytes(it), hipMemcpyDefault, stream));
    CHECK_THAT(got == it.want);
  }

  void inspect(const Buffer &it) {
    inspections_due++;
    CHECK(hipMemcpyAsync(landing, it.data, bytes(it), hipMemcpyDefault, stream));
    CHECK(hipLaunchHostFunc(stream, Inspection::run, new Inspection{landing, it.want}));
  }

  void change_stream() {
    const hipStream_t choices[] = {own, own, own, nullptr, hipStreamPerThread, shared_streams[below(3)]};
    CHECK(hipEventRecord(event, stream));
    const hipStream_t previous = stream;
    stream = choices[below(std::size(choices))];
    CHECK(below(4) ? hipStreamWaitEvent(stream, event) : hipEventSynchronize(event));
    if (previous == own && stream != own && !below(8)) {
      CHECK(hipStreamDestroy(own));
      CHECK(hipStreamCreateWithFlags(&own, below(2)));
    }
  }

  std::mt19937 random;
  hipStream_t own, capturing, stream = hipStreamPerThread;
  hipEvent_t event;
  unsigned *landing;
  Buffer buffers[kBuffers];
};

long resident_megabytes() {
  long pages = 0;
  FILE *file = fopen("/proc/self/statm", "r");
  CHECK_EQ(fscanf(file, "%*d %ld", &pages), 1);
  fclose(file);
  return pages * getpagesize() >> 20;
}

int main(int argc, char **argv) {
  const long operations = argc > 1 ? atol(argv[1]) : 4000, seed = argc > 2 ? atol(argv[2]) : 1;
  for (int i = 0; i < 3; i++) CHECK(hipStreamCreateWithFlags(&shared_streams[i], i > 0));
  long megabytes[4];
  for (int quarter = 0; quarter < 4; quarter++) {
    std::vector<std::thread> threads;
    for (int id = 0; id < kThreads; id++) {
      threads.emplace_back([=] {
        Worker worker((seed * 4 + quarter) * kThreads + id);
        while (operations_done++ < operations * (quarter + 1) / 4) worker.operate();
      });
    }
    for (std::thread &thread : threads) thread.join();
    CHECK(hipDeviceSynchronize());
    CHECK_EQ(inspections_due.load(), 0);
    printf("%ld MB after quarter %d\n", megabytes[quarter] = resident_megabytes(), quarter + 1);
  }
  if (operations >= 100000) CHECK_THAT(megabytes[3] <= megabytes[1] + megabytes[1] / 10);
  return pass();
}
