# Parsing the standard library is a third of compiling a small folder. So one target precompiles it,
# and every other that is compiled with the same options uses that.

# share_headers(DONOR USERS [HEADER...])
function(share_headers donor users)
  target_precompile_headers(${donor} PRIVATE <algorithm> <array> <chrono> <cmath> <deque>
    <filesystem> <functional> <map> <memory> <optional> <set> <span> <string> <unordered_map>
    <variant> <vector> <nlohmann/json.hpp> ${ARGN})
  get_target_property(options ${donor} COMPILE_OPTIONS)
  list(REMOVE_ITEM users ${donor})
  foreach(user IN LISTS users)
    get_target_property(own ${user} COMPILE_OPTIONS)
    if(own STREQUAL options)
      target_precompile_headers(${user} REUSE_FROM ${donor})
    endif()
  endforeach()
endfunction()

# A build of single files goes without, so that it finds a missing #include. So do ccache, which
# cannot keep the result, and GCC, which gains little and warns about the library's own code.
if(CMAKE_UNITY_BUILD AND NOT CCACHE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang
   AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  get_property(layers GLOBAL PROPERTY FRAGSCOPE_LAYERS)
  share_headers(json "${layers}")
  if(FRAGSCOPE_TESTS)
    get_property(suites GLOBAL PROPERTY FRAGSCOPE_SUITES)
    share_headers(support "${suites}" <gtest/gtest.h>)
  endif()
endif()
