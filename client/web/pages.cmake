# Joins the files of this folder into pages, for `snakepit` to save and for the server to serve.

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

# The same, with each @name@ in them replaced by the variable of that name.
function(snakepit_fill_files variable)
  snakepit_read_files(text ${ARGN})
  string(CONFIGURE "${text}" text @ONLY)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Sets `script` and `style` to all those of common/ and of the given folders. Scripts only declare
# things, so their order does not matter.
function(snakepit_join_folders)
  foreach(folder common ${ARGN})
    file(GLOB found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/web/${folder}/*.js)
    list(APPEND scripts ${found})
    file(GLOB found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/web/${folder}/*.css)
    list(APPEND styles ${found})
  endforeach()
  snakepit_read_files(script ${scripts})
  snakepit_read_files(style ${styles})
  set(script "\"use strict\";\n${script}" PARENT_SCOPE)
  set(style "${style}" PARENT_SCOPE)
endfunction()

snakepit_read_files(symbols game/symbols.html)
snakepit_read_files(playback game/playback.html)
