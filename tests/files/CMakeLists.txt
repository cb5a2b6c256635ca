add_suite(files files)
