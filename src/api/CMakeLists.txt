add_layer(api diagram figure translate files)
# magic_enum tries every value in this range, for each enum. codec.h checks that none fills it.
target_compile_definitions(api PUBLIC MAGIC_ENUM_RANGE_MIN=0 MAGIC_ENUM_RANGE_MAX=31)
# No native program speaks it, so there only its tests build it.
set_target_properties(api PROPERTIES EXCLUDE_FROM_ALL ON)
