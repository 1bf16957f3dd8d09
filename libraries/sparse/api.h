// The headers that declare this library's functions.
#include <cusparse.h>
#include <hipsparse/hipsparse.h>
