add_layer(support languages gtest)
target_compile_definitions(support PRIVATE FRAGSCOPE_ROOT="${PROJECT_SOURCE_DIR}")
compile_as_test(support)
