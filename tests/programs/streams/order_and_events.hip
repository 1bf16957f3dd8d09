// Which streams wait for which, and what events and waits on values add to that.
// NOT-ON: dry, as it waits for a value that the device writes
#include "gate.h"

int *words;

int word(int index, hipStream_t stream) {
  int value;
  CHECK(hipMemcpyWithStream(&value, words + index, sizeof value, hipMemcpyDeviceToHost, stream));
  return value;
}

void set(int index, int value, hipStream_t stream) { CHECK(hipMemsetD32Async(words + index, value, 1, stream)); }

void only_blocking_streams_follow_the_null_stream(hipStream_t blocking, hipStream_t free) {
  Gate gate(nullptr);
  set(0, 1, blocking);
  set(1, 2, hipStreamPerThread);
  set(2, 3, free);
  CHECK_THAT(word(0, free) == 0 && word(1, free) == 0 && word(2, free) == 3);
  for (hipStream_t held : {blocking, hipStreamPerThread, hipStreamLegacy})
    CHECK_ERROR(hipStreamQuery(held), hipErrorNotReady);
  CHECK(hipGetLastError());
  gate.open();
  CHECK_THAT(word(0, nullptr) == 1 && word(1, nullptr) == 2);
}

void each_thread_has_its_own_stream() {
  Gate gate(hipStreamPerThread);
  std::thread([] {
    set(3, 4, hipStreamPerThread);
    CHECK_EQ(word(3, hipStreamPerThread), 4);
  }).join();
  CHECK_ERROR(hipStreamQuery(nullptr), hipErrorNotReady);
}

void a_wait_is_for_the_record_before_it(hipStream_t first, hipStream_t second) {
  hipEvent_t event;
  CHECK(hipEventCreateWithFlags(&event, hipEventDisableTiming));
  CHECK(hipEventQuery(event));
  CHECK(hipStreamWaitEvent(second, event));
  Gate gate(first);
  set(4, 5, first);
  CHECK(hipEventRecord(event, first));
  CHECK_ERROR(hipEventQuery(event), hipErrorNotReady);
  hipStream_t waiting;
  CHECK(hipStreamCreateWithFlags(&waiting, hipStreamNonBlocking));
  CHECK(hipStreamWaitEvent(waiting, event));
  CHECK(hipMemcpyAsync(words + 5, words + 4, sizeof(int), hipMemcpyDeviceToDevice, waiting));
  CHECK(hipEventRecord(event, second));
  CHECK(hipEventSynchronize(event));
  CHECK(hipEventDestroy(event));
  CHECK_ERROR(hipStreamQuery(waiting), hipErrorNotReady);
  gate.open();
  CHECK_EQ(word(5, waiting), 5);
  CHECK(hipStreamDestroy(waiting));
}

void events_time_what_lies_between_them(hipStream_t stream) {
  hipEvent_t start, stop;
  float milliseconds;
  CHECK(hipEventCreate(&start));
  CHECK(hipEventCreate(&stop));
  CHECK_ERROR(hipEventElapsedTime(&milliseconds, start, stop), hipErrorInvalidHandle);
  const auto began = std::chrono::steady_clock::now();
  CHECK(hipEventRecord(start, stream));
  CHECK(hipEventSynchronize(start));
  {
    Gate gate(stream);
    CHECK(hipEventRecord(stop, stream));
    CHECK_ERROR(hipEventElapsedTime(&milliseconds, start, stop), hipErrorNotReady);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  CHECK(hipEventSynchronize(stop));
  const std::chrono::duration<float, std::milli> outer = std::chrono::steady_clock::now() - began;
  CHECK(hipEventElapsedTime(&milliseconds, start, stop));
  CHECK_THAT(milliseconds >= 19 && milliseconds <= outer.count() + 1);
}

void a_stream_waits_for_a_value(hipStream_t waiting, hipStream_t writing) {
  CHECK(hipStreamWaitValue32(waiting, words + 6, 0x20, hipStreamWaitValueGte, 0xf0));
  set(7, 8, waiting);
  CHECK(hipStreamWriteValue32(writing, words + 6, 0x11f, 0));
  CHECK_EQ(word(7, writing), 0);
  CHECK(hipStreamWriteValue32(writing, words + 6, 0x30, 0));
  CHECK_EQ(word(7, waiting), 8);
}

void a_host_function_cannot_wait(hipStream_t stream) {
  hipError_t got = hipSuccess;
  CHECK(hipLaunchHostFunc(stream, [](void *got) { *(hipError_t *)got = hipDeviceSynchronize(); }, &got));
  CHECK(hipStreamSynchronize(stream));
  CHECK_EQ(got, hipErrorIllegalState);
}

int main() {
  int least, greatest, priority;
  unsigned flags;
  hipStream_t blocking, free, urgent;
  CHECK(hipDeviceGetStreamPriorityRange(&least, &greatest));
  CHECK(hipStreamCreate(&blocking));
  CHECK(hipStreamCreateWithFlags(&free, hipStreamNonBlocking));
  CHECK(hipStreamCreateWithPriority(&urgent, hipStreamNonBlocking, greatest - 5));
  CHECK(hipStreamGetPriority(urgent, &priority));
  CHECK(hipStreamGetFlags(urgent, &flags));
  CHECK_THAT(greatest < least && priority == greatest && flags == hipStreamNonBlocking);
  CHECK(hipMalloc(&words, 8 * sizeof(int)));
  CHECK(hipMemset(words, 0, 8 * sizeof(int)));
  CHECK(hipDeviceSynchronize());

  only_blocking_streams_follow_the_null_stream(blocking, free);
  each_thread_has_its_own_stream();
  a_wait_is_for_the_record_before_it(free, urgent);
  events_time_what_lies_between_them(blocking);
  a_stream_waits_for_a_value(free, urgent);
  a_host_function_cannot_wait(blocking);
  return pass();
}
