add_layer(eval draw)
if(FRAGSCOPE_X86_64)
  target_link_libraries(eval PRIVATE fusion)
endif()
# What runs for every pixel is built for speed, even where the rest is built for size.
# What these files do once for a job is marked `cold`, which builds it for size again.
set(per_pixel machine.cpp machine_memory.cpp machine_watch.cpp recorder_events.cpp
  sampler.cpp shape.cpp tile.cpp)
if(EMSCRIPTEN)
  set_source_files_properties(${per_pixel} PROPERTIES COMPILE_OPTIONS -Os)
elseif(NOT CMAKE_UNITY_BUILD)
  set_source_files_properties(${per_pixel} PROPERTIES COMPILE_OPTIONS -O2)
endif()
# Unoptimised and under sanitizers, a test frame would take seconds.
target_compile_options(eval PRIVATE $<$<CONFIG:Debug>:-O1>)
