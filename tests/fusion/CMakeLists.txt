if(FRAGSCOPE_X86_64)
  add_suite(fusion fusion)
endif()
