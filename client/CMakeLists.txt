find_package(PkgConfig REQUIRED)
pkg_check_modules(SNAKEPIT_UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

add_subdirectory(cpp)
add_subdirectory(cli)
