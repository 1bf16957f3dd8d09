// A generator follows its stream, and each launch of a graph that captured it draws new numbers.
// FLAGS: -lhiprand
// SLOW-ON: separate pocl source
#include <hiprand/hiprand.h>

#include <set>
#include <vector>

#include "check.h"

using Words = std::vector<unsigned>;
constexpr size_t turn = 4096;
hipStream_t stream;
unsigned *buffer;

hiprandGenerator_t on_device(hiprandRngType_t type) {
  hiprandGenerator_t generator;
  CHECK(hiprandCreateGenerator(&generator, type));
  CHECK(hiprandSetStream(generator, stream));
  return generator;
}

Words from_host(hiprandRngType_t type, int seed, size_t offset, size_t count, double mean = 0) {
  hiprandGenerator_t generator;
  Words words(count);
  CHECK(hiprandCreateGeneratorHost(&generator, type));
  CHECK(hiprandSetPseudoRandomGeneratorSeed(generator, seed));
  CHECK(hiprandSetGeneratorOffset(generator, offset));
  CHECK(mean ? hiprandGeneratePoisson(generator, words.data(), count, mean)
             : hiprandGenerate(generator, words.data(), count));
  CHECK(hiprandDestroyGenerator(generator));
  return words;
}

Words read(size_t start, size_t count) {
  Words words(count);
  CHECK(hipMemcpyAsync(words.data(), buffer + start, count * sizeof(unsigned), hipMemcpyDeviceToHost, stream));
  CHECK(hipStreamSynchronize(stream));
  return words;
}

template <class Calls>
hipGraphExec_t captured(Calls calls) {
  hipGraph_t graph;
  hipGraphExec_t executable;
  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  calls();
  CHECK(hipStreamEndCapture(stream, &graph));
  CHECK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  CHECK(hipGraphDestroy(graph));
  return executable;
}

void settings_within_a_capture() {
  auto type = HIPRAND_RNG_PSEUDO_XORWOW;
  auto generator = on_device(type);
  CHECK(hipMemsetAsync(buffer, 0, 4 * turn * sizeof *buffer, stream));
  CHECK(hiprandGenerate(generator, buffer + 3 * turn, turn));
  auto graph = captured([&] {
    for (int seed : {1, 2}) {
      CHECK(hiprandSetPseudoRandomGeneratorSeed(generator, seed));
      CHECK(hiprandGeneratePoisson(generator, buffer + (seed - 1) * turn, turn, 10 * seed));
    }
  });
  CHECK_THAT(read(0, 2 * turn) == Words(2 * turn) && read(3 * turn, turn) == from_host(type, 0, 0, turn));
  // The graph keeps its states and tables.
  CHECK(hiprandSetPseudoRandomGeneratorSeed(generator, 3));
  CHECK(hiprandGeneratePoisson(generator, buffer, 5, 30));
  CHECK_THAT(read(0, 5) == from_host(type, 3, 0, 5, 30));
  CHECK(hiprandDestroyGenerator(generator));
  for (size_t launch = 0; launch < 2; launch++) {
    CHECK(hipGraphLaunch(graph, stream));
    for (int seed : {1, 2})
      CHECK_THAT(read((seed - 1) * turn, turn) == from_host(type, seed, launch * turn, turn, 10 * seed));
  }
  CHECK(hipGraphExecDestroy(graph));
}

void ragged_philox_never_repeats() {
  auto generator = on_device(HIPRAND_RNG_PSEUDO_PHILOX4_32_10);
  CHECK(hiprandGenerate(generator, buffer, 1));
  // The first of Random123's known answers.
  std::set<unsigned> seen{read(0, 1)[0]};
  CHECK_EQ(*seen.begin(), 0x6627e8d5u);
  auto graph = captured([&] { CHECK(hiprandGenerate(generator, buffer, 6)); });
  for (int launch = 0; launch < 3; launch++) {
    CHECK(hipGraphLaunch(graph, stream));
    if (launch == 0) CHECK_THAT(read(0, 3) == Words{0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
    for (unsigned word : read(0, 6)) seen.insert(word);
  }
  CHECK(hiprandGenerate(generator, buffer, 6));
  for (unsigned word : read(0, 6)) seen.insert(word);
  CHECK_EQ(seen.size(), 25u);
  CHECK(hipGraphExecDestroy(graph));
  CHECK(hiprandDestroyGenerator(generator));
}

int main() {
  CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  CHECK(hipMalloc(&buffer, 4 * turn * sizeof *buffer));
  settings_within_a_capture();
  ragged_philox_never_repeats();
  CHECK(hipGetLastError());
  return pass();
}
