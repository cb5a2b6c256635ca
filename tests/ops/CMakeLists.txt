add_suite(ops ops)
