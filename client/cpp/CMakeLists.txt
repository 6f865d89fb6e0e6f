file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(snakepit_client ${sources})
add_library(Snakepit::client ALIAS snakepit_client)
target_compile_features(snakepit_client PUBLIC cxx_std_20)
target_include_directories(
  snakepit_client
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(snakepit_client PUBLIC snakepit_proto absl::status absl::statusor
                      PRIVATE absl::cord absl::strings absl::str_format PkgConfig::SNAKEPIT_UTF8PROC
                              Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_target_properties(snakepit_client PROPERTIES EXPORT_NAME client POSITION_INDEPENDENT_CODE ON
                                                 UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# gRPC's headers are slow to compile, so the files that include them do so together.
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP plain)
set_source_files_properties(client.cc connection.cc runs.cc trace_and_profile.cc training.cc
                            PROPERTIES UNITY_GROUP calls)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Snakepit)
write_basic_package_version_file(SnakepitConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS snakepit_client EXPORT SnakepitTargets)
install(DIRECTORY include/snakepit TYPE INCLUDE)
install(EXPORT SnakepitTargets NAMESPACE Snakepit:: DESTINATION ${package_dir})
install(FILES SnakepitConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/SnakepitConfigVersion.cmake
        DESTINATION ${package_dir})
