add_layer(support glsl gtest)
target_compile_definitions(support PRIVATE FRAGSCOPE_ROOT="${PROJECT_SOURCE_DIR}")
target_compile_options(support PRIVATE -O0)
