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
file(READ ${BUILT}/site.js script)
embed(kSiteScript "${script}")
file(READ ${BUILT}/site.css style)
embed(kSiteStyle "${style}")
file(READ site/icon.svg icon)
embed(kSiteIcon "${icon}")
