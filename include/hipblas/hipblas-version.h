// The release of hipBLAS that these headers stand for.
#pragma once

#define hipblasVersionMajor 3
#define hipblasVersionMinor 0
#define hipblasVersionPatch 0
