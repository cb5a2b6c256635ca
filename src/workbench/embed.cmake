# Writes FILES into embedded_files.cpp, each named by its path from `fonts/` or `lessons/` on.
set(rows "")
foreach(path IN LISTS FILES)
  string(REGEX REPLACE "^.*/((fonts|lessons)/)" "\\1" name ${path})
  file(READ ${path} hex HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "{\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE embedded_files.cpp "#include \"embedded_files.h\"
std::span<const fragscope::EmbeddedFile> fragscope::embeddedFiles() {
static constexpr EmbeddedFile kFiles[] = {\n${rows}};
return kFiles;
}\n")
