add_layer(glsl front)

# Embeds shaders/lib/ as the initialisers that library.cpp includes.
file(GLOB library CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/lib/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library})
list(LENGTH library count)
set(rows "")
foreach(path IN LISTS library)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND rows "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/library_files.inc @ONLY
  CONTENT "constexpr std::array<LibraryFile, @count@> kLibraryFiles{{\n@rows@}};\n")
target_include_directories(glsl PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
