find_package(CURL REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(NCURSES REQUIRED IMPORTED_TARGET ncursesw)
find_library(SNAKEPIT_CSV_LIBRARY csv REQUIRED)

foreach(part board runner)
  set(source ${PROJECT_SOURCE_DIR}/client/python/snakepit/_${part}.py)
  file(READ ${source} python_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endforeach()
configure_file(bots/python_runner.h.in generated/python_runner.h @ONLY)

# Adds the sources of some folders to snakepit_cli. They are compiled as one file,
# since most of the time goes into headers. So their file-local names must differ.
function(snakepit_add_cli_folders group)
  list(TRANSFORM ARGN APPEND /*.cc)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  # Last, so that the macros of curses.h reach no other file.
  set(screen ${CMAKE_CURRENT_SOURCE_DIR}/terminal/screen.cc)
  if(screen IN_LIST sources)
    list(REMOVE_ITEM sources ${screen})
    list(APPEND sources ${screen})
  endif()
  target_sources(snakepit_cli PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()

# Each folder includes only those before it in this order:
# base, output, files, bots, serving, pages, terminal, views, flags, commands.
add_library(snakepit_cli)
snakepit_add_cli_folders(parts base output files bots)
snakepit_add_cli_folders(serving serving)
snakepit_add_cli_folders(screen terminal views)
snakepit_add_cli_folders(commands pages flags commands)
target_include_directories(snakepit_cli SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
# Most of its time goes into parsing headers, and little into its own loops.
target_compile_options(snakepit_cli PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
set_target_properties(snakepit_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(snakepit_cli PUBLIC snakepit_client absl::strings absl::str_format
                      PRIVATE snakepit_pages_proto snakepit_web absl::cord absl::time Boost::headers CURL::libcurl
                              nlohmann_json::nlohmann_json ZLIB::ZLIB
                              PkgConfig::NCURSES PkgConfig::SNAKEPIT_UTF8PROC ${SNAKEPIT_CSV_LIBRARY}
                              Threads::Threads)

add_executable(snakepit main.cc)
target_link_libraries(snakepit PRIVATE snakepit_cli CLI11::CLI11)
target_compile_definitions(snakepit PRIVATE SNAKEPIT_VERSION="${PROJECT_VERSION}")
# Flag parsing is slow to optimize and runs once.
target_compile_options(snakepit PRIVATE -O0)
install(TARGETS snakepit)
