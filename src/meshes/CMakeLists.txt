add_layer(meshes draw json)
target_include_directories(meshes SYSTEM PRIVATE
  ${FRAGSCOPE_TOOLS}/src/meshoptimizer/extern ${FRAGSCOPE_TOOLS}/src/tinyobjloader)
# The libraries' own code must be alone in its unit, since their headers cannot be included twice.
set_source_files_properties(libraries.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(EMSCRIPTEN)
  # A page waits while a mesh is read, and none of this is in its first download.
  target_compile_options(meshes PRIVATE -O2)
endif()
