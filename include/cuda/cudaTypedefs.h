// The types of pointers to the driver API's functions. cuda.h has one for each form, such as PFN_cuInit_v2000.
#pragma once
#define CUDATYPEDEFS_H

#include "cuda.h"

// As in CUDA 12, a name without a release stands for the newest form.
#define __HIPSPV_NEWEST_FORM(name, release, symbol) typedef PFN_##name##_v##release PFN_##name;
#define __HIPSPV_OLDER_FORM(name, release, symbol)
#include "api/driver/forms.inc"
#undef __HIPSPV_OLDER_FORM
#undef __HIPSPV_NEWEST_FORM
