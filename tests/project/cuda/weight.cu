__device__ int weight() {
  int factors[] = {FACTORS};
  return factors[0] * factors[1];
}
