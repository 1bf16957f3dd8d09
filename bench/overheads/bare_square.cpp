// usage: bare_square BINARY
// samples/square.cpp in OpenCL. The first run saves the built kernel as BINARY, and later runs load it.
#include <vector>

#include "bare.h"

constexpr char kSource[] = R"(
  kernel void square(global float *out, global const float *in, ulong count) {
    for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) out[i] = in[i] * in[i];
  })";

cl_kernel load_or_build(const Bare &bare, const char *path) {
  size_t size;
  if (FILE *file = fopen(path, "rb")) {
    fseek(file, 0, SEEK_END);
    std::vector<unsigned char> binary(size = ftell(file));
    rewind(file);
    require(fread(binary.data(), size, 1, file) != 1 || fclose(file));
    const unsigned char *bytes = binary.data();
    return bare.build(clCreateProgramWithBinary(bare.context, 1, &bare.device, &size, &bytes, nullptr, nullptr),
                      "square");
  }
  cl_program program = bare.from_source(kSource);
  cl_kernel kernel = bare.build(program, "square");
  require(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
  std::vector<unsigned char> binary(size);
  unsigned char *bytes = binary.data();
  require(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr));
  FILE *file = fopen(path, "wb");
  require(!file || fwrite(bytes, size, 1, file) != 1 || fclose(file));
  return kernel;
}

int main(int argc, char **argv) {
  require(argc != 2);
  const Bare bare;
  const size_t count = 1000000, bytes = count * sizeof(float);
  std::vector<float> in(count), out(count);
  for (size_t i = 0; i < count; i++) in[i] = 1.618f + i;
  cl_mem device_in = bare.buffer(bytes), device_out = bare.buffer(bytes);
  bare.write(device_in, in.data(), bytes);
  bare.launch(load_or_build(bare, argv[1]), 512, 256, device_out, device_in, count);
  bare.read(out.data(), device_out, bytes);
  require(clReleaseMemObject(device_in) || clReleaseMemObject(device_out));
  for (size_t i = 0; i < count; i++) require(out[i] != in[i] * in[i]);
}
