add_suite(library eval)
if(NOT EMSCRIPTEN)
  target_link_libraries(library_test PRIVATE driver)
endif()
