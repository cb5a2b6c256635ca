add_layer(tools capture inspect)

# Each NAME_tool.cpp defines kNameTool, and tool_kinds.cpp includes the list of them.
file(GLOB tools CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_tool.cpp)
set(declarations "")
set(addresses "")
foreach(file IN LISTS tools)
  string(REGEX MATCH "^(.)(.*)_tool" _ ${file})
  string(TOUPPER ${CMAKE_MATCH_1} initial)
  string(APPEND declarations "extern const ToolKind k${initial}${CMAKE_MATCH_2}Tool;\n")
  string(APPEND addresses "&k${initial}${CMAKE_MATCH_2}Tool, ")
endforeach()
file(CONFIGURE OUTPUT generated/tool_list.inc @ONLY
  CONTENT "@declarations@constexpr std::array kToolList{@addresses@};\n")
target_include_directories(tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
