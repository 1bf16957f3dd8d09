// An error that only the device pass sees is reported too.
// EXPECT: device_pass_error.hip:5:
// EXPECT: only on the device
#ifdef __HIP_DEVICE_COMPILE__
#error only on the device
#endif

int main() {}
