if(NOT EMSCRIPTEN)
  return()
endif()
include(${PROJECT_SOURCE_DIR}/cmake/shrink.cmake)

add_layer(wasm figure authoring)
add_executable(page page/main.cpp page/strtod.cpp)
target_link_libraries(page PRIVATE wasm)
shrink_download(page ${PROJECT_BINARY_DIR}/page/fragscope.wasm)
set_target_properties(page PROPERTIES
  OUTPUT_NAME fragscope SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/page)
target_link_options(page PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker
  -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sTEXTDECODER=2 -sINITIAL_MEMORY=16MB
  -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=specialHTMLTargets
  -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sGL_POOL_TEMP_BUFFERS=0
  -Wl,--wrap=strtod)

add_executable(exporter exporter/main.cpp)
target_link_libraries(exporter PRIVATE wasm)
set_target_properties(exporter PROPERTIES
  OUTPUT_NAME fragscope-export SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/page)
target_link_options(exporter PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0)

add_executable(image_decoder image/main.cpp)
target_link_libraries(image_decoder PRIVATE files)
set_target_properties(image_decoder PROPERTIES
  OUTPUT_NAME fragscope-image SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/page)
target_link_options(image_decoder PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
  -sMALLOC=emmalloc)
