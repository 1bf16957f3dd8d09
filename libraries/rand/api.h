#include <curand.h>
#include <hiprand/hiprand.h>
