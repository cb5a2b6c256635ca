# The libraries that scripts/lib/tools.sh installs.
set(tools ${PROJECT_SOURCE_DIR}/.tools)
if(DEFINED ENV{FRAGSCOPE_TOOLS})
  set(tools $ENV{FRAGSCOPE_TOOLS})
endif()
set(FRAGSCOPE_TOOLS ${tools} CACHE PATH "Where scripts/lib/tools.sh put the tools")

# GLM, xsimd, CLI11, nlohmann JSON, Boost's PFR and Base64, magic_enum and stb.
add_library(header_libraries INTERFACE)
target_include_directories(header_libraries SYSTEM INTERFACE
  ${FRAGSCOPE_TOOLS}/headers/include ${FRAGSCOPE_TOOLS}/src/libstb)

if(FRAGSCOPE_TESTS)
  set(gtest ${FRAGSCOPE_TOOLS}/src/googletest/googletest)
  add_library(gtest STATIC ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
  target_include_directories(gtest SYSTEM PUBLIC ${gtest}/include PRIVATE ${gtest})
  target_compile_options(gtest PRIVATE -O0 -g0 -fno-lto -fno-sanitize=all)
  set_target_properties(gtest PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endif()
