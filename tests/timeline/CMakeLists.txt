add_suite(timeline timeline glsl)
