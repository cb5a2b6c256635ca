# shrink_download(TARGET WASM): makes a WebAssembly program compress better. Sorting functions by
# name puts a template's instantiations within gzip's window of each other.
function(shrink_download target wasm)
  execute_process(COMMAND em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  target_link_options(${target} PRIVATE -sMALLOC=emmalloc --profiling-funcs)
  if(NOT FRAGSCOPE_TESTS)
    target_link_options(${target} PRIVATE -flto)
  endif()
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${binaryen}/bin/wasm-opt ${wasm} -o ${wasm}
      --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int
      --reorder-functions-by-name --strip-debug)
endfunction()
