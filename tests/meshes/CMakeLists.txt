add_suite(meshes meshes)
