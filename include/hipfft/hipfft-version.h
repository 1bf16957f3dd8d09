// The version of hipFFT whose API this is: ROCm 7.0's.
#pragma once
#define HIPFFT_VERSION_H_

#define hipfftVersionMajor 1
#define hipfftVersionMinor 0
#define hipfftVersionPatch 20
