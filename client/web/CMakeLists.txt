# Bundles the pages into files.cc, the only file that a change to them compiles again.
find_program(SNAKEPIT_ESBUILD esbuild REQUIRED)
# Chart.js 3, as in the package libjs-chart.js of Debian and Ubuntu.
find_file(SNAKEPIT_CHART_JS chart.min.js PATH_SUFFIXES share/javascript/chart.js REQUIRED)
find_file(SNAKEPIT_CHART_JS_LICENSE copyright PATH_SUFFIXES share/doc/libjs-chart.js REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.js *.css *.html *.svg *.cmake)
add_custom_command(
  OUTPUT files.cc
  COMMAND ${SNAKEPIT_ESBUILD} --bundle --format=esm --log-level=warning --outdir=${CMAKE_CURRENT_BINARY_DIR}
          replay=replay/saved_replay.js report=report/report.js site=site/site.js
  COMMAND ${CMAKE_COMMAND} -DBUILT=${CMAKE_CURRENT_BINARY_DIR} -DCHART_JS=${SNAKEPIT_CHART_JS}
          -DCHART_JS_LICENSE=${SNAKEPIT_CHART_JS_LICENSE} -P embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${sources})
add_library(snakepit_web files.cc)
target_include_directories(snakepit_web PUBLIC ${PROJECT_SOURCE_DIR})
