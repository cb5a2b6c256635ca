if(NOT EMSCRIPTEN)
  add_suite(differential driver figure inspect)
  # Without this, most of the time goes to llvmpipe's optimiser.
  set_tests_properties(differential PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
endif()
