add_layer(files capture draw formats languages graph meshes)
# A PNG may use a colour that its palette lacks, which stb would read from the stack.
target_compile_options(files PRIVATE -ftrivial-auto-var-init=zero)
if(EMSCRIPTEN)
  # A page waits while an image is decoded, and none of this is in its first download.
  target_compile_options(files PRIVATE -O2)
endif()
