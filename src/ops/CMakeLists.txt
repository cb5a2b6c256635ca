add_layer(ops)
# The kernels are where a frame's time goes, so they are optimised in every build.
target_compile_options(ops PRIVATE -O2)

# add_wide_kernels(LANES OPTION...): the kernels again, for the processors that have wider vectors.
function(add_wide_kernels lanes)
  add_library(kernels${lanes} OBJECT kernel_set.cpp)
  target_link_libraries(kernels${lanes} PRIVATE header_libraries)
  target_include_directories(kernels${lanes} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
  target_compile_definitions(kernels${lanes} PRIVATE FRAGSCOPE_LANES=${lanes})
  target_compile_options(kernels${lanes} PRIVATE -O2 ${ARGN})
  target_sources(ops PRIVATE $<TARGET_OBJECTS:kernels${lanes}>)
endfunction()

if(FRAGSCOPE_X86_64)
  add_wide_kernels(8 -mavx2)
  add_wide_kernels(16 -mavx512f -mavx512cd -mavx512dq)
  # GCC 12 warns of its own intrinsics.
  target_compile_options(kernels16 PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-uninitialized>)
endif()
