add_suite(glsl)
