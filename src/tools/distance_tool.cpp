// Whether a float is the distance that it claims to be, at the probed pixel.

#include "tools/field_question.h"

namespace fragscope {

extern const ToolKind kDistanceTool{
    .name = "distance",
    .label = "Distance",
    .rank = 50,
    .forValue = {"Distance?", "Check whether it is a true distance"},
    .needsCpuRun = true,
    .needsSubject = true,
    .wantsNoColor = true,
    .needsFragments = true,
    .takesSubject = anyFloat,
    .takesPartner = anyPosition,
    .open = makeTool<FieldQuestion>,
};

}  // namespace fragscope
