if(NOT EMSCRIPTEN)
  add_suite(gpu driver inspect)
endif()
