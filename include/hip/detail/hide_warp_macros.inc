// Code that is shared with CUDA often makes macros of the warp functions with masks, which HIP once lacked. This hides
// them from our own headers, up to restore_warp_macros.inc.
#ifndef __CUDACC__
#pragma push_macro("__syncwarp")
#undef __syncwarp
#pragma push_macro("__shfl_sync")
#undef __shfl_sync
#pragma push_macro("__shfl_up_sync")
#undef __shfl_up_sync
#pragma push_macro("__shfl_down_sync")
#undef __shfl_down_sync
#pragma push_macro("__shfl_xor_sync")
#undef __shfl_xor_sync
#pragma push_macro("__ballot_sync")
#undef __ballot_sync
#pragma push_macro("__any_sync")
#undef __any_sync
#pragma push_macro("__all_sync")
#undef __all_sync
#pragma push_macro("__match_any_sync")
#undef __match_any_sync
#pragma push_macro("__match_all_sync")
#undef __match_all_sync
#endif
