if(EMSCRIPTEN AND NOT FRAGSCOPE_FUZZ)
  return()
endif()

function(add_fuzzer name layer)
  if(FRAGSCOPE_FUZZ)
    add_executable(${name} ${name}.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Compiled with the tests, so that it keeps up with the code that it calls.
    add_library(${name} OBJECT ${name}.cpp)
    add_dependencies(suites ${name})
  endif()
  target_link_libraries(${name} PRIVATE ${layer})
  target_include_directories(${name} PRIVATE ..)
endfunction()

add_fuzzer(fuzz_shader figure)
add_fuzzer(fuzz_mesh meshes)
