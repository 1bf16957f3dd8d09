// Another name under which programs include hip_ext.h.
#pragma once

#include "hip_ext.h"
