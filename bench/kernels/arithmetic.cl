float normal_distribution(float x) {
  float k = 1 / (1 + 0.2316419f * fabs(x));
  float series = -0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f));
  float tail = 0.398942280f * exp(-x * x / 2) * k * (0.31938153f + k * series);
  return x > 0 ? 1 - tail : tail;
}

KERNEL(128, 1) n_body(OUT(float) potentials, IN(float4) bodies, int n) {
  index_t i = global_index(0);
  if (i >= n) return;
  float4 own = bodies[i];
  float sum = 0;
  for (index_t j = 0; j < n; j++) {
    float4 other = bodies[j];
    float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
    sum += other.w * rsqrt(x * x + y * y + z * z + 0.01f);
  }
  potentials[i] = sum;
}

KERNEL(256, 1) black_scholes(OUT(float) calls, IN(float) prices, IN(float) terms, float rate, float volatility, int n) {
  index_t i = global_index(0);
  if (i >= n) return;
  float price = prices[i] + 0.5f, years = terms[i] + 0.25f, spread = volatility * sqrt(years);
  float d = (log(price) + (rate + volatility * volatility / 2) * years) / spread;
  calls[i] = price * normal_distribution(d) - exp(-rate * years) * normal_distribution(d - spread);
}

KERNEL(256, 1) divergent_loop(OUT(int) out, int limit) {
  index_t i = global_index(0);
  int steps = 0;
  for (uint x = i; x > 1 && steps < limit; steps++) x = x % 2 ? 3 * x + 1 : x / 2;
  out[i] = steps;
}

KERNEL(256, 1) double_precision(OUT(float) out, IN(float) in, int steps) {
  index_t i = global_index(0);
  double x = in[i];
  for (int step = 0; step < steps; step++) x = (x * 0.25 + 0.5) * x + 0.125;
  out[i] = x;
}
