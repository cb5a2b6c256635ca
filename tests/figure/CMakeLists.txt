add_suite(figure figure)
