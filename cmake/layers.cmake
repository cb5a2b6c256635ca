# Lets a target include "NAME/file.h" and nothing else under src/, so that using a layer that it
# does not link fails to build.
function(expose_headers target scope)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  set(include ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${include})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include}/${name} SYMBOLIC)
  target_include_directories(${target} ${scope} ${include})
endfunction()

# add_layer(NAME [LINKED_LAYER...]): this folder's sources as a library. A main.cpp is left out.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  expose_headers(${name} PUBLIC)
  target_link_libraries(${name} PUBLIC header_libraries ${ARGN})
  set_property(GLOBAL APPEND PROPERTY FRAGSCOPE_LAYERS ${name})
endfunction()

# Tests are built for a quick build, not a quick run.
function(compile_as_test target)
  target_compile_options(${target} PRIVATE -O0)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -fno-lto "SHELL:-Xclang -fcxx-exceptions")
  endif()
endfunction()

# add_suite(NAME [LINKED_LAYER...]): this folder's sources as the GoogleTest program NAME_test.
function(add_suite name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  expose_headers(${name}_test PRIVATE)
  target_link_libraries(${name}_test PRIVATE support gtest ${ARGN})
  compile_as_test(${name}_test)
  if(EMSCRIPTEN)
    target_link_options(${name}_test PRIVATE -O1 -sNODERAWFS -sEXIT_RUNTIME)
    # The layers are optimised already. Going over them again would triple each suite's link.
    target_link_options(${name}_test PRIVATE -sWASM_BIGINT -Wl,--lto-O0,--lto-CGO0)
    # Building the site does not wait for the tests.
    set_target_properties(${name}_test PROPERTIES EXCLUDE_FROM_ALL ON)
    # The repository's package.json would make Node read a .js file as a module.
    file(WRITE ${PROJECT_BINARY_DIR}/package.json "{\"type\": \"commonjs\"}\n")
  endif()
  set_property(GLOBAL APPEND PROPERTY FRAGSCOPE_SUITES ${name}_test)
  add_dependencies(suites ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()
