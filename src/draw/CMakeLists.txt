add_layer(draw program)
# What runs for every texel is built for speed, even where the rest is built for size. None of it is
# in a page's first download.
file(GLOB per_texel cube_map.cpp glyphs.cpp image_fit.cpp procedural.cpp stand_in_*.cpp
  texel_storage.cpp)
if(EMSCRIPTEN OR NOT CMAKE_UNITY_BUILD)
  set_source_files_properties(${per_texel} PROPERTIES COMPILE_OPTIONS -O2)
endif()
# Unoptimised, a stand-in would take seconds to make.
target_compile_options(draw PRIVATE $<$<CONFIG:Debug>:-O1>)
