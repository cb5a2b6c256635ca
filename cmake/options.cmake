set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Compiling each folder as one unit parses its headers once, which makes a cold build several
# times quicker. It means that names private to a file must still be unique in their folder.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# A fused multiply-add would round differently on different machines.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

# Where the evaluator has wider kernels, and writes machine code.
if(NOT EMSCRIPTEN AND NOT WIN32 AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(FRAGSCOPE_X86_64 ON)
  add_compile_definitions(FRAGSCOPE_X86_64)
endif()

if(EMSCRIPTEN)
  add_compile_options(-msimd128)
  # These make the page's download smaller. Linking is left without -flto, which would build the
  # system libraries a second time for little gain.
  add_compile_options(-mbulk-memory -mnontrapping-fptoint -flto -fno-rtti -fno-exceptions
    -fno-c++-static-destructors -fno-threadsafe-statics)
  # The front end and the lowering recurse as deep as kMaxNesting allows.
  add_link_options(-msimd128 -sSTACK_SIZE=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB)

  # Emscripten then emits nothing that the oldest supported browsers lack.
  set(browser_list ${PROJECT_SOURCE_DIR}/.browserslistrc)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${browser_list})
  file(READ ${browser_list} browsers)
  string(REGEX MATCH "\nchrome ([0-9]+)" _ "${browsers}")
  add_link_options(-sMIN_CHROME_VERSION=${CMAKE_MATCH_1})
  string(REGEX MATCH "\nfirefox ([0-9]+)" _ "${browsers}")
  add_link_options(-sMIN_FIREFOX_VERSION=${CMAKE_MATCH_1})
  string(REGEX MATCH "\nsafari ([0-9]+)\\.([0-9]+)" _ "${browsers}")
  math(EXPR safari "${CMAKE_MATCH_1} * 10000 + ${CMAKE_MATCH_2} * 100")
  add_link_options(-sMIN_SAFARI_VERSION=${safari})
endif()

if(FRAGSCOPE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
