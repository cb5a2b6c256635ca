if(NOT EMSCRIPTEN)
  add_suite(differential driver inspect)
endif()
