// The qualifier of the small functions of the data types, which any C or C++ compiler may see.
#pragma once

#if defined(__HIP__)
#define __HIPSPV_PORTABLE __attribute__((host, device)) inline
#elif defined(__cplusplus)
#define __HIPSPV_PORTABLE inline
#else
#define __HIPSPV_PORTABLE static __inline__
#endif
