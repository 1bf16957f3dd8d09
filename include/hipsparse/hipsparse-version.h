// The release of hipSPARSE that these headers stand for, which is ROCm 7.0's.
#pragma once
#define HIPSPARSE_VERSION_H

#define hipsparseVersionMajor 4
#define hipsparseVersionMinor 0
#define hipsparseVersionPatch 1
#define hipsparseVersionTweak 0
