add_suite(timeline timeline languages)
