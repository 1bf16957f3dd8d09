// The release of hipRAND that these headers stand for, 3.0.0.
#pragma once
#define HIPRAND_VERSION_H_

#define HIPRAND_VERSION 300000
