if(NOT EMSCRIPTEN)
  add_suite(gpu driver figure)
  # Without this, most of the time goes to llvmpipe's optimiser.
  set_tests_properties(gpu PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
endif()
