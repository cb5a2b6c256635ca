#define CGLTF_IMPLEMENTATION
#define TINYOBJLOADER_IMPLEMENTATION
#include <cgltf.h>
#include <tiny_obj_loader.h>
