// Every form of copy and fill, between every kind of memory, changes exactly the bytes that it names.
// ALSO-ENV: HIPSPV_MEMORY=usm
// ALSO-ENV: HIPSPV_MEMORY=buffer
// ALSO-ENV-NOT-ON: neo, whose buffers have no addresses
#include <cstring>
#include <vector>

#include "gate.h"

using Bytes = std::vector<unsigned char>;
enum Kind { kDevice, kPinned, kManaged, kRegistered, kPageable, kKinds };

// Memory, and what it should hold.
struct Buffer {
  Buffer(int kind, size_t size) : kind(kind), want(size), own(size) {
    static unsigned state = 1;
    for (auto &byte : want) byte = (state = state * 1664525 + 1013904223) >> 24;
    data = own.data();
    if (kind == kDevice) CHECK(hipMalloc(&data, size));
    if (kind == kPinned) CHECK(hipHostMalloc(&data, size));
    if (kind == kManaged) CHECK(hipMallocManaged(&data, size));
    if (kind == kRegistered) CHECK(hipHostRegister(data, size, 0));
    CHECK(hipMemcpy(data, want.data(), size, hipMemcpyDefault));
  }

  ~Buffer() {
    if (kind == kRegistered) CHECK(hipHostUnregister(data));
    if (kind < kRegistered) CHECK(kind == kPinned ? hipHostFree(data) : hipFree(data));
  }

  void verify(int line) {
    Bytes got(want.size());
    CHECK(hipMemcpy(got.data(), data, got.size(), hipMemcpyDefault));
    CHECK_EQ_AT(line, got == want, true);
  }

  int kind;
  Bytes want, own;
  unsigned char *data;
};

// Rows of `pitch` bytes in slices of `rows`, and a corner in them.
struct Frame {
  size_t pitch, rows;
  hipPos corner;
  size_t at(size_t y = 0, size_t z = 0) const { return ((corner.z + z) * rows + corner.y + y) * pitch + corner.x; }
};

constexpr size_t kSize = 96 * 12 * 6;
constexpr Frame kTo{96, 12, {8, 2, 1}}, kFrom{80, 10, {3, 1, 2}};

void expect_copy(Buffer &to, Buffer &from, hipExtent extent, int line) {
  for (size_t z = 0; z < extent.depth; z++)
    for (size_t y = 0; y < extent.height; y++) memcpy(&to.want[kTo.at(y, z)], &from.want[kFrom.at(y, z)], extent.width);
  to.verify(line);
}

void copies(Buffer &to, Buffer &from, hipStream_t stream) {
  unsigned char *target = to.data + kTo.at(), *source = from.data + kFrom.at();
  CHECK(hipMemcpy(target, source, 5, hipMemcpyDefault));
  expect_copy(to, from, {5, 1, 1}, __LINE__);
  CHECK(hipMemcpyAsync(target, source, 9, hipMemcpyDefault, stream));
  expect_copy(to, from, {9, 1, 1}, __LINE__);
  CHECK(hipMemcpy2D(target, kTo.pitch, source, kFrom.pitch, 11, 2, hipMemcpyDefault));
  expect_copy(to, from, {11, 2, 1}, __LINE__);
  CHECK(hipMemcpy2DAsync(target, kTo.pitch, source, kFrom.pitch, 17, 3, hipMemcpyDefault, stream));
  expect_copy(to, from, {17, 3, 1}, __LINE__);

  hip_Memcpy2D plane = {};
  plane.dstMemoryType = plane.srcMemoryType = hipMemoryTypeUnified;
  plane.dstDevice = target, plane.dstPitch = kTo.pitch, plane.srcDevice = source, plane.srcPitch = kFrom.pitch;
  plane.WidthInBytes = 20, plane.Height = 4;
  CHECK(hipMemcpyParam2DAsync(&plane, stream));
  expect_copy(to, from, {20, 4, 1}, __LINE__);

  hipMemcpy3DParms box = {};
  box.dstPtr = {to.data, kTo.pitch, kTo.pitch, kTo.rows}, box.dstPos = kTo.corner;
  box.srcPtr = {from.data, kFrom.pitch, kFrom.pitch, kFrom.rows}, box.srcPos = kFrom.corner;
  box.extent = {33, 5, 2}, box.kind = hipMemcpyDefault;
  CHECK(hipMemcpy3D(&box));
  expect_copy(to, from, box.extent, __LINE__);

  hipMemcpy3DBatchOp batched = {};
  batched.dst.type = batched.src.type = hipMemcpyOperandTypePointer;
  batched.dst.op.ptr = {target, kTo.pitch, kTo.rows}, batched.src.op.ptr = {source, kFrom.pitch, kFrom.rows};
  batched.extent = {41, 7, 3};
  CHECK(hipMemcpy3DBatchAsync(1, &batched, nullptr, 0, stream));
  expect_copy(to, from, batched.extent, __LINE__);
  from.verify(__LINE__);
}

template <class Element>
void expect_fill(Buffer &to, Element value, hipExtent elements, int line) {
  for (size_t z = 0; z < elements.depth; z++)
    for (size_t y = 0; y < elements.height; y++)
      for (size_t x = 0; x < elements.width; x++)
        memcpy(&to.want[kTo.at(y, z) + x * sizeof value], &value, sizeof value);
  to.verify(line);
}

void fills(Buffer &to, hipStream_t stream) {
  unsigned char *target = to.data + kTo.at();
  CHECK(hipMemset(target, 0x1a7, 13));
  expect_fill<uint8_t>(to, 0xa7, {13, 1, 1}, __LINE__);
  CHECK(hipMemsetD16Async(target, 0x1234, 7, stream));
  expect_fill<uint16_t>(to, 0x1234, {7, 1, 1}, __LINE__);
  CHECK(hipMemsetD32(target, 0x01020304, 9));
  expect_fill<uint32_t>(to, 0x01020304, {9, 1, 1}, __LINE__);
  CHECK(hipMemset2DAsync(target, kTo.pitch, 5, 21, 7, stream));
  expect_fill<uint8_t>(to, 5, {21, 7, 1}, __LINE__);
  CHECK(hipMemsetD2D32(target, kTo.pitch, 0x0a0b0c0d, 6, 5));
  expect_fill<uint32_t>(to, 0x0a0b0c0d, {6, 5, 1}, __LINE__);
  CHECK(hipMemset3D({target, kTo.pitch, kTo.pitch, kTo.rows}, 9, {30, 3, 4}));
  expect_fill<uint8_t>(to, 9, {30, 3, 4}, __LINE__);
  CHECK(hipStreamWriteValue64(stream, target, 0x1122334455667788, 0));
  expect_fill<uint64_t>(to, 0x1122334455667788, {1, 1, 1}, __LINE__);
}

// Large enough for the driver, and for staging on several threads.
void large(hipStream_t stream) {
  const size_t size = (9 << 20) + 3;
  Buffer first(kDevice, size), second(kDevice, size), pinned(kPinned, size);
  CHECK(hipMemcpyAsync(second.data, first.data, size, hipMemcpyDeviceToDevice, stream));
  CHECK(hipMemsetAsync(second.data + 1, 7, size / 2, stream));
  CHECK(hipMemcpyAsync(pinned.data, second.data, size, hipMemcpyDeviceToHost, stream));
  CHECK(hipStreamSynchronize(stream));
  memset(&first.want[1], 7, size / 2);
  CHECK_EQ(memcmp(pinned.data, first.want.data(), size), 0);
}

// Some devices copy whole words with a kernel.
void short_copies_in_the_device(hipStream_t stream) {
  constexpr size_t kHalf = 1 << 19;
  Buffer both(kDevice, 2 * kHalf);
  size_t from = kHalf;
  for (size_t bytes : {60, 64, 66, 1024, 1028, 1 << 18, (1 << 18) + 4})
    for (size_t to : {0, 4, 6}) {
      from += 4;
      CHECK(hipMemcpyAsync(both.data + to, both.data + from, bytes, hipMemcpyDeviceToDevice, stream));
      memcpy(&both.want[to], &both.want[from], bytes);
      both.verify(__LINE__);
    }
}

void a_pageable_source_is_free_on_return(hipStream_t stream) {
  Buffer to(kDevice, kSize), from(kPageable, kSize);
  {
    Gate gate(stream);
    CHECK(hipMemcpyAsync(to.data, from.data, kSize, hipMemcpyHostToDevice, stream));
    memset(from.data, 0, kSize);
  }
  to.want = from.want;
  to.verify(__LINE__);
}

void a_copy_between_pinned_buffers_is_done_on_return(hipStream_t stream) {
  Buffer to(kPinned, kSize), from(kPinned, kSize);
  CHECK(hipLaunchHostFunc(stream, [](void *) { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }, nullptr));
  CHECK(hipMemcpyAsync(to.data, from.data, kSize, hipMemcpyHostToHost, stream));
  CHECK_EQ(memcmp(to.data, from.data, kSize), 0);
}

void pitched_allocations() {
  void *plane;
  size_t pitch, size;
  CHECK(hipMallocPitch(&plane, &pitch, 1000, 3));
  CHECK(hipMemPtrGetInfo(plane, &size));
  CHECK_THAT(pitch >= 1000 && pitch % 256 == 0 && size == 3 * pitch);
  hipPitchedPtr box;
  CHECK(hipMalloc3D(&box, {10, 4, 5}));
  CHECK(hipMemset3D(box, 1, {10, 4, 5}));
  CHECK_ERROR(hipMemset3D(box, 1, {10, 4, 6}), hipErrorInvalidValue);
  CHECK(hipFree(plane));
  CHECK(hipFree(box.ptr));
}

int main() {
  hipStream_t stream;
  CHECK(hipStreamCreate(&stream));
  for (int target = 0; target < kKinds; target++) {
    for (int source = 0; source < kKinds; source++) {
      Buffer to(target, kSize), from(source, kSize);
      copies(to, from, stream);
      if (source == 0 && target != kPageable) fills(to, stream);
    }
  }
  large(stream);
  short_copies_in_the_device(stream);
  a_pageable_source_is_free_on_return(stream);
  a_copy_between_pinned_buffers_is_done_on_return(stream);
  pitched_allocations();
  return pass();
}
