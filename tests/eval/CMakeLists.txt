add_suite(eval eval)
