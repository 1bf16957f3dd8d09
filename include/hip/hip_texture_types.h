// Another name under which programs include texture_types.h.
#pragma once

#include "texture_types.h"
