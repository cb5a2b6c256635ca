add_suite(draw draw hosts)
target_compile_definitions(draw_test PRIVATE
  FRAGSCOPE_GLYPH_FONT="${FRAGSCOPE_TOOLS}/headers/fonts/SourceCodePro-Medium.ttf")
