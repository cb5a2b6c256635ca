add_suite(graph graph eval)
