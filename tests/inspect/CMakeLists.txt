add_suite(inspect inspect)
