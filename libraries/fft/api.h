#include <cufftXt.h>
#include <hipfft/hipfftXt.h>
