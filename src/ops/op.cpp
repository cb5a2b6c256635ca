#include "ops/word.h"
