add_suite(conformance eval)
