# Chart.js 3, as in the package libjs-chart.js of Debian and Ubuntu.
find_file(SNAKEPIT_CHART_JS chart.min.js PATH_SUFFIXES share/javascript/chart.js REQUIRED)
find_file(SNAKEPIT_CHART_JS_LICENSE copyright PATH_SUFFIXES share/doc/libjs-chart.js REQUIRED)

include(${PROJECT_SOURCE_DIR}/client/web/pages.cmake)

# Sets `name`_page to the page of client/web/`name`, which its script's function `show` fills. Any
# more arguments are the other folders that it uses.
function(snakepit_join_page name show)
  snakepit_join_folders(${ARGN} ${name})
  snakepit_fill_files(body ${name}/${name}.html)
  if(game IN_LIST ARGN)
    string(PREPEND body "${symbols}")
  endif()
  snakepit_fill_files(page saved.html)
  set(${name}_page "${page}" PARENT_SCOPE)
endfunction()

snakepit_read_files(chart_js ${SNAKEPIT_CHART_JS})
snakepit_read_files(chart_js_license ${SNAKEPIT_CHART_JS_LICENSE})
string(REPLACE "<" "&lt;" chart_js_license "${chart_js_license}")
snakepit_join_page(replay showReplay game)
snakepit_join_page(battle showBattle game)
snakepit_join_page(report showReport)
configure_file(templates.cc.in templates.cc @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(snakepit_pages ${sources} ${CMAKE_CURRENT_BINARY_DIR}/templates.cc)
target_compile_options(snakepit_pages PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
set_target_properties(snakepit_pages PROPERTIES UNITY_BUILD ON)
# Apart, so that a change to a page is quick to build.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/templates.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(snakepit_pages PUBLIC snakepit_client
                      PRIVATE absl::strings nlohmann_json::nlohmann_json)
