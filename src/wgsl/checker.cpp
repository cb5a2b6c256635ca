#include "wgsl/checker.h"
