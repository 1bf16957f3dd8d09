#include <nccl.h>
#include <rccl/rccl.h>
