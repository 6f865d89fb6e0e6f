# Bundles the pages into files.cc, the only file that a change to them compiles again.
find_program(SNAKEPIT_ESBUILD esbuild REQUIRED)
# Chart.js 3 and CodeMirror 5, as in the packages libjs-chart.js and libjs-codemirror of Debian and Ubuntu.
find_file(SNAKEPIT_CHART_JS chart.min.js PATH_SUFFIXES share/javascript/chart.js REQUIRED)
find_file(SNAKEPIT_CHART_JS_LICENSE copyright PATH_SUFFIXES share/doc/libjs-chart.js REQUIRED)
find_path(SNAKEPIT_CODEMIRROR lib/codemirror.js PATH_SUFFIXES share/javascript/codemirror REQUIRED)
find_file(SNAKEPIT_CODEMIRROR_LICENSE copyright PATH_SUFFIXES share/doc/libjs-codemirror REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.js *.css *.html *.svg *.cmake)
set(bundle ${SNAKEPIT_ESBUILD} --bundle --log-level=warning --outdir=${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(
  OUTPUT files.cc
  COMMAND ${bundle} --format=esm replay=replay/saved_replay.js report=report/report.js site=site/site.js
  COMMAND ${bundle} --format=iife worker=bot/worker.js
  COMMAND ${bundle} --format=esm --platform=node node_runner=bot/node_runner.js
  COMMAND ${CMAKE_COMMAND} -DBUILT=${CMAKE_CURRENT_BINARY_DIR} -DCHART_JS=${SNAKEPIT_CHART_JS}
          -DCHART_JS_LICENSE=${SNAKEPIT_CHART_JS_LICENSE} -DCODEMIRROR=${SNAKEPIT_CODEMIRROR}
          -DCODEMIRROR_LICENSE=${SNAKEPIT_CODEMIRROR_LICENSE} -P embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${sources} ../examples/javascript/bot.js)
add_library(snakepit_web files.cc)
target_include_directories(snakepit_web PUBLIC ${PROJECT_SOURCE_DIR})
