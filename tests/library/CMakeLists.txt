add_suite(library eval)
