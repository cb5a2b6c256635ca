add_suite(conformance eval)
if(EMSCRIPTEN)
  target_link_options(conformance_test PRIVATE --pre-js=${CMAKE_CURRENT_SOURCE_DIR}/environment.js)
endif()
