add_layer(cli figure files translate)
add_executable(fragscope main.cpp)
target_link_libraries(fragscope PRIVATE cli)
target_compile_definitions(cli PRIVATE FRAGSCOPE_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  # For Node, with no GPU. CLI11 reports a wrong call by throwing.
  target_compile_options(cli PRIVATE -fexceptions)
  target_link_options(cli PUBLIC -fexceptions)
  target_link_options(fragscope PRIVATE -sNODERAWFS -sEXIT_RUNTIME -sENVIRONMENT=node)
  # No page downloads it, so it is not worth the minute that shrinking it again would take.
  target_link_options(fragscope PRIVATE -O1 -sWASM_BIGINT -Wl,--lto-O1,--strip-all)
  set_target_properties(fragscope PROPERTIES OUTPUT_NAME fragscope-cli SUFFIX .cjs)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(cli PUBLIC Threads::Threads)
  install(TARGETS fragscope)
endif()
