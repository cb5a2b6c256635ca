add_suite(program program)
