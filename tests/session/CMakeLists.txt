add_suite(session session)
