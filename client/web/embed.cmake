# Fills in the pages' HTML, and writes what files.h declares. BUILT holds esbuild's bundles.
cmake_minimum_required(VERSION 3.22)

# Reads a file into `variable`, with each @name@ in it replaced by the variable of that name.
macro(fill variable file)
  file(READ ${file} ${variable})
  string(CONFIGURE "${${variable}}" ${variable} @ONLY)
endmacro()

function(embed constant text)
  file(APPEND ${BUILT}/files.cc
       "const char snakepit::web::${constant}[] = R\"snakepit_page(${text})snakepit_page\";\n")
endfunction()

function(embed_saved_page constant name body)
  file(READ ${BUILT}/${name}.js script)
  file(READ ${BUILT}/${name}.css style)
  fill(page saved.html)
  embed(${constant} "${page}")
endfunction()

# Serves at `path` the other arguments, which are files, one after another. BUILT/served gets a copy to look at.
function(serve path type)
  set(text "")
  foreach(file ${ARGN})
    file(READ ${file} part)
    string(APPEND text "${part}")
  endforeach()
  file(WRITE ${BUILT}/served${path} "${text}")
  file(APPEND ${BUILT}/files.cc "{\"${path}\", \"${type}\", R\"snakepit_page(${text})snakepit_page\"},\n")
endfunction()

file(WRITE ${BUILT}/files.cc "#include \"client/web/files.h\"\n")
file(READ replay/replay.html replay)
file(READ game/symbols.html symbols)
embed_saved_page(kSavedGamePage replay "${symbols}${replay}")

file(READ ${CHART_JS} chart_js)
file(READ ${CHART_JS_LICENSE} chart_js_license)
string(REPLACE "<" "&lt;" chart_js_license "${chart_js_license}")
fill(report report/report.html)
embed_saved_page(kSavedReportPage report "${report}")

fill(page site/site.html)
embed(kSitePage "${page}")
file(READ ${BUILT}/node_runner.js script)
embed(kNodeRunner "${script}")

file(APPEND ${BUILT}/files.cc "constexpr snakepit::web::File kFiles[] = {\n")
serve(/site.js text/javascript ${BUILT}/site.js)
serve(/site.css text/css ${CODEMIRROR}/lib/codemirror.css ${BUILT}/site.css)
serve(/icon.svg image/svg+xml site/icon.svg)
serve(/worker.js text/javascript ${BUILT}/worker.js)
serve(/bot.js text/javascript ../examples/javascript/bot.js)
serve(/chart.js text/javascript ${CHART_JS})
serve(/codemirror.js text/javascript ${CODEMIRROR}/lib/codemirror.js ${CODEMIRROR}/mode/javascript/javascript.js
      ${CODEMIRROR}/addon/edit/matchbrackets.js ${CODEMIRROR}/addon/comment/comment.js)
serve(/licenses.txt text/plain ${CHART_JS_LICENSE} ${CODEMIRROR_LICENSE})
file(APPEND ${BUILT}/files.cc "};\nconst std::span<const snakepit::web::File> snakepit::web::kSiteFiles = kFiles;\n")
