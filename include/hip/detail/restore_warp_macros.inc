// Ends what hide_warp_macros.inc began.
#ifndef __CUDACC__
#pragma pop_macro("__syncwarp")
#pragma pop_macro("__shfl_sync")
#pragma pop_macro("__shfl_up_sync")
#pragma pop_macro("__shfl_down_sync")
#pragma pop_macro("__shfl_xor_sync")
#pragma pop_macro("__ballot_sync")
#pragma pop_macro("__any_sync")
#pragma pop_macro("__all_sync")
#pragma pop_macro("__match_any_sync")
#pragma pop_macro("__match_all_sync")
#endif
