if(NOT EMSCRIPTEN)
  add_suite(api api workbench_page)
  # Without this, most of the time goes to llvmpipe's optimiser.
  set_tests_properties(api PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
endif()
