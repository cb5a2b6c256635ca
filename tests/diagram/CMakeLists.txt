add_suite(diagram diagram)
