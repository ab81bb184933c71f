# Compiles files into a target, where scan2scene::embedded_file(NAME) finds them.
#   embed_files(<target> <name> <path> [<name> <path>...])
# Run as a script, this file writes the source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_files target)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
    set(paths ${ARGN})
    list(FILTER paths INCLUDE REGEX "^/")
    add_custom_command(
      OUTPUT ${source}
      COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DOUTPUT=${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    target_sources(${target} PRIVATE ${source})
  endfunction()
  return()
endif()

set(rows "")
while(FILES)
  list(POP_FRONT FILES name path)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "        {\"${name}\", \"${escaped}\"sv},\n")
endwhile()
file(WRITE ${OUTPUT} "#include \"pipelines/support/embedded.hpp\"

const std::vector<scan2scene::EmbeddedFile>& scan2scene::embedded_files() {
    using namespace std::string_view_literals;
    static const std::vector<EmbeddedFile> files{
${rows}    };
    return files;
}
")
