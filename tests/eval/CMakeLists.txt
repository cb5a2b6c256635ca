add_suite(eval eval)
if(FRAGSCOPE_X86_64)
  foreach(kernels basic avx2)
    add_test(NAME eval_${kernels} COMMAND eval_test --gtest_brief=1
      --gtest_filter=*EveryKindOfRun*:Frame.*:ImageKernel.*)
    set_tests_properties(eval_${kernels} PROPERTIES ENVIRONMENT FRAGSCOPE_SIMD=${kernels})
  endforeach()
endif()
