add_suite(formats formats)
