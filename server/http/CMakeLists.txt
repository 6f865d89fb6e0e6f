find_package(PkgConfig REQUIRED)
pkg_check_modules(URIPARSER REQUIRED IMPORTED_TARGET liburiparser)

# Apart from the rest, so that a change to a call does not compile Beast again.
add_library(snakepit_http_listener listener.cc web_socket.cc)
target_link_libraries(snakepit_http_listener PUBLIC snakepit_access
                      PRIVATE absl::time Boost::headers OpenSSL::SSL)
target_compile_options(snakepit_http_listener PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})

add_library(snakepit_http json_call.cc site.cc)
target_link_libraries(snakepit_http PUBLIC snakepit_transport snakepit_http_listener
                      PRIVATE snakepit_web nlohmann_json::nlohmann_json PkgConfig::URIPARSER)
target_compile_options(snakepit_http PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
set_target_properties(snakepit_http snakepit_http_listener PROPERTIES UNITY_BUILD ON)
