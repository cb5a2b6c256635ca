if(NOT EMSCRIPTEN)
  return()
endif()
include(${PROJECT_SOURCE_DIR}/cmake/shrink.cmake)

add_library(port OBJECT port.cpp)
expose_headers(port PUBLIC)
target_link_libraries(port PUBLIC api)

# add_module(NAME FILE [LINK_OPTION...]): NAME.cpp and the port as page/FILE. A .mjs has its .wasm
# beside it, and a .wasm by itself needs no script of Emscripten's.
function(add_module name file)
  add_executable(${name}_module ${name}.cpp)
  target_link_libraries(${name}_module PRIVATE port)
  cmake_path(GET file STEM stem)
  cmake_path(GET file EXTENSION suffix)
  set_target_properties(${name}_module PROPERTIES
    OUTPUT_NAME ${stem} SUFFIX ${suffix} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/page)
  target_link_options(${name}_module PRIVATE --no-entry -sFILESYSTEM=0 ${ARGN})
  if(suffix STREQUAL ".mjs")
    target_link_options(${name}_module PRIVATE -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0)
  else()
    target_link_options(${name}_module PRIVATE -sSTANDALONE_WASM)
  endif()
endfunction()

add_module(page fragscope.mjs -sENVIRONMENT=web,worker -sTEXTDECODER=2 -sINITIAL_MEMORY=16MB
  -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=specialHTMLTargets
  -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sGL_POOL_TEMP_BUFFERS=0)
shrink_download(page_module ${PROJECT_BINARY_DIR}/page/fragscope deferred wgsl)

add_module(exporter fragscope-export.wasm)
add_module(image_decoder fragscope-image.wasm -sMALLOC=emmalloc)
add_module(mesh_decoder fragscope-mesh.wasm)

add_module(workbench workbench.mjs -sENVIRONMENT=web)
target_link_libraries(workbench_module PRIVATE workbench_page)
