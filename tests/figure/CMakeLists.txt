add_suite(figure figure files)
