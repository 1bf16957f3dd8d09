// A round trip under cuFFT's names, in a stream and in a graph.
// FLAGS: -lcufft
#include <cufft.h>

#include "gate.h"
#include "reference.h"

constexpr int LENGTH = 12, BINS = LENGTH / 2 + 1, BATCH = 3, COUNT = LENGTH * BATCH;

int main() {
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  // The signals are the columns of a matrix, so they are packed. They come back as rows.
  cufftHandle forward, inverse;
  int length = LENGTH, bins = BINS;
  CHECK(cufftPlanMany(&forward, 1, &length, &length, BATCH, 1, &bins, 1, BINS, CUFFT_R2C, BATCH));
  CHECK(cufftPlan1d(&inverse, LENGTH, CUFFT_C2R, BATCH));
  CHECK(cufftSetStream(forward, stream));
  CHECK(cufftSetStream(inverse, stream));

  float *host, *columns, *rows;
  cufftComplex *spectra, *host_spectra;
  CHECK(cudaMallocHost(&host, COUNT * sizeof *host));
  CHECK(cudaMallocHost(&host_spectra, BATCH * BINS * sizeof *spectra));
  CHECK(cudaMalloc(&columns, COUNT * sizeof *host));
  CHECK(cudaMalloc(&rows, COUNT * sizeof *host));
  CHECK(cudaMalloc(&spectra, BATCH * BINS * sizeof *spectra));
  auto enqueue = [&] {
    CHECK(cudaMemcpyAsync(columns, host, COUNT * sizeof *host, cudaMemcpyHostToDevice, stream));
    CHECK(cufftExecR2C(forward, columns, spectra));
    CHECK(cudaMemcpyAsync(host_spectra, spectra, BATCH * BINS * sizeof *spectra, cudaMemcpyDeviceToHost, stream));
    CHECK(cufftExecC2R(inverse, spectra, rows));
    CHECK(cudaMemcpyAsync(host, rows, COUNT * sizeof *host, cudaMemcpyDeviceToHost, stream));
  };
  Numbers signals = noise(COUNT, false);
  auto fill = [&] {
    for (int i = 0; i < COUNT; i++) host[i % LENGTH * BATCH + i / LENGTH] = (signals[i] += i % 5).real();
  };
  // Of the first so many signals.
  auto verify = [&](int batch) {
    CHECK(cudaStreamSynchronize(stream));
    const Numbers want = transformed(signals, {LENGTH}, -1);
    for (int i = 0; i < batch * BINS; i++) {
      CHECK_THAT(std::abs(Number(host_spectra[i].x, host_spectra[i].y) - want[i / BINS * LENGTH + i % BINS]) < 1e-4);
    }
    for (int i = 0; i < batch * LENGTH; i++) CHECK_THAT(std::abs(host[i] / LENGTH - signals[i].real()) < 1e-4);
  };

  cudaGraph_t graph;
  cudaGraphExec_t instance;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  enqueue();
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&instance, graph, 0));
  for (int launch = 0; launch < 2; launch++) {
    fill();
    CHECK(cudaGraphLaunch(instance, stream));
    verify(BATCH);
  }

  {
    Gate gate(reinterpret_cast<hipStream_t>(stream));
    enqueue();
    fill();
  }
  verify(BATCH);

  // A NaN stays in its own signal.
  fill();
  host[1] = NAN;
  enqueue();
  verify(1);

  CHECK(cufftDestroy(forward));
  CHECK(cufftDestroy(inverse));
  return pass();
}
