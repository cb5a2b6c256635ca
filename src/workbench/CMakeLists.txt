# Dear ImGui is not ours to lint, sanitize or debug, and is by far the most code here.
set(imgui ${FRAGSCOPE_TOOLS}/src/imgui)
add_library(imgui STATIC ${imgui}/imgui.cpp ${imgui}/imgui_draw.cpp ${imgui}/imgui_tables.cpp
  ${imgui}/imgui_widgets.cpp ${imgui}/misc/cpp/imgui_stdlib.cpp
  ${imgui}/backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui SYSTEM PUBLIC ${imgui} ${imgui}/backends ${imgui}/misc/cpp)
target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3 IMGUI_DEFINE_MATH_OPERATORS
  IMGUI_DISABLE_OBSOLETE_FUNCTIONS IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS
  GLFW_INCLUDE_NONE)
# A large graph has more vertices than 16 bits can count, and GLES 3.0 cannot offset an index.
target_compile_definitions(imgui PUBLIC ImDrawIdx=ImU32)
target_compile_options(imgui PRIVATE -O$<IF:$<CONFIG:Debug>,0,1> -g0 -w -fno-sanitize=all)
set_target_properties(imgui PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

# The fonts and the lessons travel inside the program, so that it runs wherever it is installed.
file(GLOB_RECURSE lessons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/lessons/*)
set(fonts IBMPlexSans-Regular.ttf SourceCodePro-Regular.ttf)
list(TRANSFORM fonts PREPEND ${FRAGSCOPE_TOOLS}/headers/fonts/)
add_custom_command(OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${fonts};${lessons}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${fonts} ${lessons} VERBATIM)
add_library(embedded_files STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
target_include_directories(embedded_files PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(embedded_files PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

add_layer(workbench formats session imgui embedded_files)
# Its files all parse the same large headers, so even a small change builds quicker as one unit.
set_target_properties(workbench PROPERTIES UNITY_BUILD ON)

# What a page asks of the workbench. It is built natively too, for its tests and its TypeScript.
add_library(workbench_page STATIC EXCLUDE_FROM_ALL web/page.cpp)
target_link_libraries(workbench_page PUBLIC workbench api)

if(NOT EMSCRIPTEN)
  target_sources(imgui PRIVATE ${imgui}/backends/imgui_impl_glfw.cpp)
  target_link_libraries(imgui PUBLIC glfw GLESv2)
  add_executable(fragscope-workbench desktop/desk.cpp desktop/main.cpp desktop/window.cpp)
  target_link_libraries(fragscope-workbench PRIVATE workbench files)
  target_compile_definitions(fragscope-workbench PRIVATE FRAGSCOPE_VERSION="${PROJECT_VERSION}")
  install(TARGETS fragscope-workbench)
endif()
