# Chart.js 3, as in the package libjs-chart.js of Debian and Ubuntu.
find_file(SNAKEPIT_CHART_JS chart.min.js PATH_SUFFIXES share/javascript/chart.js REQUIRED)
find_file(SNAKEPIT_CHART_JS_LICENSE copyright PATH_SUFFIXES share/doc/libjs-chart.js REQUIRED)

# Sets `variable` to the text of the files, one after the other.
function(snakepit_read_files variable)
  set(joined "")
  foreach(file ${ARGN})
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/client/web)
    file(READ ${file} text)
    string(APPEND joined "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

# Sets `name`_page to client/web/`name`.html, with its styles and these scripts filled in.
function(snakepit_join_page name)
  snakepit_read_files(head head.html)
  snakepit_read_files(style common.css ${name}.css)
  snakepit_read_files(script common.js ${ARGN} ${name}.js)
  snakepit_read_files(page ${name}.html)
  string(CONFIGURE "${page}" page @ONLY)
  set(${name}_page "${page}" PARENT_SCOPE)
endfunction()

snakepit_read_files(chart_js ${SNAKEPIT_CHART_JS})
snakepit_read_files(chart_js_license ${SNAKEPIT_CHART_JS_LICENSE})
string(REPLACE "<" "&lt;" chart_js_license "${chart_js_license}")
snakepit_join_page(replay recording.js board.js timeline.js)
snakepit_join_page(report figures.js charts.js ranking.js distributions.js differences.js)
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
