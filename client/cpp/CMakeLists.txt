# The library is compiled as two files, since most of the time goes into headers.
# The first holds what includes gRPC or the JSON library, which are slow to
# optimize. The second holds the loop that asks a bot for its moves.
file(GLOB_RECURSE calls_and_files CONFIGURE_DEPENDS base/*.cc formats/*.cc
     battle_calls.cc client.cc connection.cc contest_calls.cc import_battle.cc improvement_calls.cc
     runs/resuming.cc runs/runs.cc summarize_and_compare.cc
     trace_and_profile.cc training.cc)
file(GLOB_RECURSE others CONFIGURE_DEPENDS *.cc)
list(REMOVE_ITEM others ${calls_and_files})
set(private_libraries absl::cord absl::inlined_vector absl::strings absl::str_format PkgConfig::SNAKEPIT_UTF8PROC
                      simdjson::simdjson Threads::Threads)

set(layouts ${PROJECT_SOURCE_DIR}/proto/file_layouts.txt)
file(READ ${layouts} file_layouts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${layouts})
configure_file(formats/file_layouts.h.in generated/file_layouts.h @ONLY)

add_library(snakepit_client_calls OBJECT ${calls_and_files})
target_compile_options(snakepit_client_calls PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
target_include_directories(snakepit_client_calls PRIVATE include ${PROJECT_SOURCE_DIR})
target_include_directories(snakepit_client_calls SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(snakepit_client_calls PRIVATE snakepit_proto absl::statusor
                      nlohmann_json::nlohmann_json ${private_libraries})

add_library(snakepit_client ${others} $<TARGET_OBJECTS:snakepit_client_calls>)
add_library(Snakepit::client ALIAS snakepit_client)
target_compile_features(snakepit_client PUBLIC cxx_std_20)
target_include_directories(
  snakepit_client
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(snakepit_client PUBLIC snakepit_proto absl::status absl::statusor
                      PRIVATE ${private_libraries} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_target_properties(snakepit_client PROPERTIES EXPORT_NAME client)
set_target_properties(snakepit_client snakepit_client_calls PROPERTIES
                      POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Snakepit)
write_basic_package_version_file(SnakepitConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS snakepit_client EXPORT SnakepitTargets)
install(DIRECTORY include/snakepit TYPE INCLUDE)
install(EXPORT SnakepitTargets NAMESPACE Snakepit:: DESTINATION ${package_dir})
install(FILES SnakepitConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/SnakepitConfigVersion.cmake
        DESTINATION ${package_dir})
