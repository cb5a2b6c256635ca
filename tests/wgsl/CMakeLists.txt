add_suite(wgsl)
