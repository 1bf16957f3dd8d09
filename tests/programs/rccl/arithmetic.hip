// Every data type with every operator, against the host's arithmetic and the conversions of HIP's headers.
// FLAGS: -lrccl
// SLOW-ON: mesa zink pocl system source separate radeonsi neo
#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>
#include <rccl/rccl.h>

#include <cmath>
#include <cstring>
#include <random>

#include "arrays.h"

constexpr int ranks = 3;
constexpr ncclRedOp_t premultiplied = ncclNumOps;
ncclComm_t comms[ranks];
hipStream_t streams[ranks];

// `Wide` is what the type's values are combined in.
template <class T, class Wide>
T expected(ncclRedOp_t op, const T (&values)[ranks], const T (&factors)[ranks]) {
  constexpr bool is_integer = std::is_integral_v<T>;
  auto term = [&](int rank) {
    Wide value = Wide(values[rank]);
    if (op == premultiplied) return Wide(T(value * Wide(factors[rank])));
    return op == ncclAvg && !is_integer ? value / 4 : value;
  };
  Wide result = term(0);
  for (int rank = 1; rank < ranks; rank++) {
    if (op != ncclMax && op != ncclMin) {
      result = op == ncclProd ? result * term(rank) : result + term(rank);
    } else if constexpr (is_integer) {
      result = op == ncclMax ? std::max(T(result), values[rank]) : std::min(T(result), values[rank]);
    } else if (result != result || (op == ncclMax ? term(rank) > result : term(rank) < result)) {
      result = term(rank);
    }
  }
  if (op != ncclAvg) return T(result);
  if constexpr (is_integer)
    return T(result) / T(ranks);
  else
    return T(result / Wide(0.75));
}

template <class T, class Wide>
void check_type(ncclDataType_t type) {
  // Any bits: subnormals, infinities and NaNs too. In every other element the ranks share the sign and most of the
  // exponent, so that all terms count.
  constexpr size_t count = 4099;
  std::mt19937_64 random(type);
  auto patterns = tabulate(count, [&](size_t) { return uint64_t(random()); });
  std::vector<T> inputs[ranks];
  for (auto &input : inputs) {
    input = tabulate(count, [&](size_t i) {
      uint64_t bits = patterns[i] ^ (random() >> (i % 2 ? 0 : 64 - 8 * sizeof(T) + 5));
      T value;
      memcpy((void *)&value, &bits, sizeof value);
      return value;
    });
  }
  T factors[ranks] = {T(Wide(3)), T(Wide(1)), T(Wide(5))};
  Array<T> on_device({factors[2]}, streams[2]);
  for (ncclRedOp_t op : {ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg, premultiplied}) {
    Array<T> data[ranks] = {{inputs[0], streams[0]}, {inputs[1], streams[1]}, {inputs[2], streams[2]}};
    CHECK(ncclGroupStart());
    for (int rank = 0; rank < ranks; rank++) {
      ncclRedOp_t own = op;
      if (op == premultiplied) {
        auto residence = rank == 2 ? ncclScalarDevice : ncclScalarHostImmediate;
        CHECK(
            ncclRedOpCreatePreMulSum(&own, rank == 2 ? on_device.data : &factors[rank], type, residence, comms[rank]));
      }
      CHECK(ncclAllReduce(data[rank].data, data[rank].data, count, type, own, comms[rank], streams[rank]));
      if (op == premultiplied) CHECK(ncclRedOpDestroy(own, comms[rank]));
    }
    CHECK(ncclGroupEnd());
    auto result = data[0].get();
    for (auto &other : data) CHECK_EQ(memcmp(other.get().data(), result.data(), count * sizeof(T)), 0);
    for (size_t i = 0; i < count; i++) {
      Wide got = Wide(result[i]),
           want = Wide(expected<T, Wide>(op, {inputs[0][i], inputs[1][i], inputs[2][i]}, factors));
      // The index shows the type and the operator too.
      if (got == got || want == want) CHECK_EQ_AT((type * 10 + op) * 10000 + i, got, want);
    }
  }
}

int main() {
  int devices[ranks] = {};
  CHECK(ncclCommInitAll(comms, ranks, devices));
  for (auto &stream : streams) CHECK(hipStreamCreate(&stream));
  check_type<int8_t, uint64_t>(ncclInt8);
  check_type<uint8_t, uint64_t>(ncclUint8);
  check_type<int32_t, uint64_t>(ncclInt32);
  check_type<uint32_t, uint64_t>(ncclUint32);
  check_type<int64_t, uint64_t>(ncclInt64);
  check_type<uint64_t, uint64_t>(ncclUint64);
  check_type<float, float>(ncclFloat32);
  check_type<double, double>(ncclFloat64);
  check_type<__half, float>(ncclFloat16);
  check_type<__hip_bfloat16, float>(ncclBfloat16);
  check_type<__hip_fp8_e4m3, float>(ncclFloat8e4m3);
  check_type<__hip_fp8_e5m2, float>(ncclFloat8e5m2);
  for (auto comm : comms) CHECK(ncclCommDestroy(comm));
  return pass();
}
