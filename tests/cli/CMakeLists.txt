add_suite(cli cli)
