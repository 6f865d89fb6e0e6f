# Joins the site's files of client/web into assets.cc.
include(${PROJECT_SOURCE_DIR}/client/web/pages.cmake)
snakepit_join_folders(game replay battle site)
string(APPEND script "showSite();\n")
snakepit_fill_files(replay replay/replay.html)
snakepit_fill_files(battle battle/battle.html)
snakepit_fill_files(page site/site.html)
snakepit_read_files(icon site/icon.svg)
configure_file(assets.cc.in assets.cc @ONLY)

# Apart from the rest, so that a change to a page or a call does not compile Beast again.
add_library(snakepit_http_parts listener.cc ${CMAKE_CURRENT_BINARY_DIR}/assets.cc)
target_link_libraries(snakepit_http_parts PUBLIC snakepit_access PRIVATE Boost::headers OpenSSL::SSL)
target_compile_options(snakepit_http_parts PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})

file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/listener\\.cc$")
add_library(snakepit_http ${sources})
target_link_libraries(snakepit_http PUBLIC snakepit_api snakepit_http_parts
                      PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(snakepit_http PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
set_target_properties(snakepit_http PROPERTIES UNITY_BUILD ON)
