add_subdirectory(cpp)
add_subdirectory(web)
add_subdirectory(cli)
