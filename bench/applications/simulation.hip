// The kinds of kernel that simulate and render.
#include "../benchmark.h"

__global__ void heat_3d(double *out, const double *in, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z;
  if (x < 1 || y < 1 || z < 1 || x >= side - 1 || y >= side - 1 || z >= side - 1) return;
  int plane = side * side, i = z * plane + y * side + x;
  out[i] = 0.4 * in[i] + 0.1 * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] + in[i + plane]);
}

BENCHMARK(heat_3d) {
  int side = bench.size(96, 384), plane = side * side;
  auto in = random_array<double>(side * plane);
  auto expected = [&](size_t i) {
    double sum = 0.4 * in[i];
    for (int step : {1, side, plane}) {
      if ((i / step + 1) % side < 2) return 0.0;
      sum += 0.1 * (in[i - step] + in[i + step]);
    }
    return sum;
  };
  bench.race(heat_3d, dim3(side / 32, side / 8, side), {32, 8}, {std::vector<double>(in.size()), in, side}, expected,
             1e-6);
}

// Lennard-Jones' energy of each atom, over a list of its neighbours.
__global__ void neighbour_energy(float *out, const float *places, const int *neighbours, int each, int atoms) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= atoms) return;
  float energy = 0;
  for (int k = 0; k < each; k++) {
    const float *own = places + 3 * i, *other = places + 3 * neighbours[k * atoms + i];
    float x = own[0] - other[0], y = own[1] - other[1], z = own[2] - other[2], squared = x * x + y * y + z * z + 1;
    if (squared < 9) {
      float sixth = 1 / (squared * squared * squared);
      energy += 4 * sixth * (sixth - 1);
    }
  }
  out[i] = energy;
}

BENCHMARK(neighbour_energy) {
  int atoms = bench.size(10000, 1000000), each = 48;
  auto places = random_array<float>(3 * atoms, 4);
  auto neighbours = random_array<int>(each * atoms, 256);
  for (size_t k = 0; k < neighbours.size(); k++) neighbours[k] = (k + neighbours[k]) % atoms;
  auto expected = [&](size_t i) {
    double energy = 0;
    for (int k = 0; k < each; k++) {
      double squared = 1;
      for (int c = 0; c < 3; c++) squared += std::pow(places[3 * i + c] - places[3 * neighbours[k * atoms + i] + c], 2);
      if (squared < 9) energy += 4 * (std::pow(squared, -6) - std::pow(squared, -3));
    }
    return energy;
  };
  bench.race(neighbour_energy, blocks(atoms, 128), 128, {std::vector<float>(atoms), places, neighbours, each, atoms},
             expected, 1e-4);
}

// The depth at which each pixel's ray first meets a sphere. The tree lists bounding spheres in preorder, and `skips`
// has the node after each one's descendants.
__global__ void ray_casting(float *out, const float *spheres, const int *skips, int nodes, int side) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = float(i % side) / side, y = float(i / side) / side, depth = 2;
  for (int node = 0; node < nodes;) {
    const float *sphere = spheres + 4 * node;
    float inside = sphere[3] * sphere[3] - (x - sphere[0]) * (x - sphere[0]) - (y - sphere[1]) * (y - sphere[1]);
    if (inside > 0 && skips[node] == node + 1) depth = fminf(depth, sphere[2] - sqrtf(inside));
    node = inside > 0 ? node + 1 : skips[node];
  }
  out[i] = depth;
}

// A quadtree. Its numbers have few bits, so that every device agrees on which rays hit.
static void grow(std::vector<float> &spheres, std::vector<int> &skips, float x, float y, float half, int levels) {
  size_t node = skips.size();
  skips.push_back(0);
  spheres.insert(spheres.end(), {x, y, random_array<float>(1)[0], levels ? 1.5f * half : half});
  for (int child = 0; levels && child < 4; child++)
    grow(spheres, skips, x + (child & 1 ? half : -half) / 2, y + (child & 2 ? half : -half) / 2, half / 2, levels - 1);
  skips[node] = skips.size();
}

BENCHMARK(ray_casting) {
  std::vector<float> spheres;
  std::vector<int> skips;
  grow(spheres, skips, 0.5, 0.5, 0.5, 4);
  int nodes = skips.size(), side = bench.size(128, 2048);
  auto expected = [&](size_t i) {
    double depth = 2;
    for (int node = 0; node < nodes; node++) {
      const float *s = &spheres[4 * node];
      double inside =
          s[3] * s[3] - std::pow(1.0 * (i % side) / side - s[0], 2) - std::pow(1.0 * (i / side) / side - s[1], 2);
      if (inside > 0 && skips[node] == node + 1) depth = std::min(depth, s[2] - std::sqrt(inside));
    }
    return depth;
  };
  bench.race(ray_casting, side * side / 128, 128, {std::vector<float>(side * side), spheres, skips, nodes, side},
             expected, 1e-4);
}
