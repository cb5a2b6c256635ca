# shrink_download(TARGET NAME PART...): moves out of NAME.wasm, into NAME-PART.wasm, what only each of
# those parts needs, and makes them all compress better. web/shrink/parts.ts has the parts.
#
# gzip gains from functions that look alike, so those with one caller stay apart from it, and the
# splitter puts like next to like. Together these save over 30 KB of the page's core. The data starts
# high, so that the splitter takes no ordinary number for an address. The linker's -O0 keeps each
# string apart from those that end alike, so that each can be moved alone. Loads and stores all
# claim the same alignment, which is only a hint.
function(shrink_download target name)
  set(wasm ${name}.wasm)
  execute_process(COMMAND em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  target_link_options(${target} PRIVATE -sMALLOC=emmalloc --profiling-funcs -Wl,--no-demangle
    -sGLOBAL_BASE=131072 -Wl,-O0 -Wl,--Map=${wasm}.map -Wl,-mllvm,-inline-threshold=-100000
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20,-Oz)
  set(features --enable-simd --enable-bulk-memory --enable-sign-ext
    --enable-nontrapping-float-to-int --enable-mutable-globals)
  set(splitter ${PROJECT_SOURCE_DIR}/web/shrink/split_module.ts)
  file(GLOB scripts ${PROJECT_SOURCE_DIR}/web/shrink/*.ts)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${scripts})
  list(JOIN ARGN , parts)
  set(polish ${features} --optimize-level=2 --shrink-level=2)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${binaryen}/bin/wasm-opt ${wasm} -o ${wasm}.whole ${features} --debuginfo
      --reorder-functions-by-name --coalesce-locals --reorder-locals --dealign
    COMMAND node ${splitter} ${binaryen}/bin ${wasm}.whole ${wasm} ${parts} ${features}
    COMMAND ${binaryen}/bin/wasm-opt ${wasm} -o ${wasm} ${polish} --zero-filled-memory
      --memory-packing --generate-stack-ir --optimize-stack-ir)
  foreach(part IN LISTS ARGN)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
      COMMAND ${binaryen}/bin/wasm-opt ${name}-${part}.wasm -o ${name}-${part}.wasm ${polish}
        --reorder-locals --generate-stack-ir --optimize-stack-ir)
  endforeach()
endfunction()
