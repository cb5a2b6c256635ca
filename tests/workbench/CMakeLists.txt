if(NOT EMSCRIPTEN)
  add_suite(workbench workbench)
endif()
