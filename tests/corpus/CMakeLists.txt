# Built only on request: see docs/correctness.md.
if(NOT EMSCRIPTEN)
  add_executable(fragscope-corpus EXCLUDE_FROM_ALL browser_job.cpp main.cpp results.cpp workers.cpp)
  target_include_directories(fragscope-corpus PRIVATE ..)
  target_link_libraries(fragscope-corpus PRIVATE cli)
endif()
