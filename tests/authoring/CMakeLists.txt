add_suite(authoring authoring eval)
