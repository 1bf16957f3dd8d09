// The twins of simulation.hip.

KERNEL(32, 8) heat_3d(OUT(double) out, IN(double) in, int side) {
  index_t x = global_index(0), y = global_index(1), z = global_index(2);
  if (x < 1 || y < 1 || z < 1 || x >= side - 1 || y >= side - 1 || z >= side - 1) return;
  index_t plane = side * side, i = z * plane + y * side + x;
  out[i] = 0.4 * in[i] + 0.1 * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] + in[i + plane]);
}

KERNEL(128, 1) neighbour_energy(OUT(float) out, IN(float) places, IN(int) neighbours, int each, int atoms) {
  index_t i = global_index(0);
  if (i >= atoms) return;
  float energy = 0;
  for (index_t k = 0; k < each; k++) {
    global const float *own = places + 3 * i, *other = places + 3 * neighbours[k * atoms + i];
    float x = own[0] - other[0], y = own[1] - other[1], z = own[2] - other[2], squared = x * x + y * y + z * z + 1;
    if (squared < 9) {
      float sixth = 1 / (squared * squared * squared);
      energy += 4 * sixth * (sixth - 1);
    }
  }
  out[i] = energy;
}

KERNEL(128, 1) ray_casting(OUT(float) out, IN(float) spheres, IN(int) skips, int nodes, int side) {
  index_t i = global_index(0);
  float x = (float)(i % side) / side, y = (float)(i / side) / side, depth = 2;
  for (int node = 0; node < nodes;) {
    global const float *sphere = spheres + 4 * node;
    float inside = sphere[3] * sphere[3] - (x - sphere[0]) * (x - sphere[0]) - (y - sphere[1]) * (y - sphere[1]);
    if (inside > 0 && skips[node] == node + 1) depth = fmin(depth, sphere[2] - sqrt(inside));
    node = inside > 0 ? node + 1 : skips[node];
  }
  out[i] = depth;
}
