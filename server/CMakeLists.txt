# Makes the library snakepit_FOLDER from all sources in and below the folder, with
# "_" for any "/". The other arguments are those of target_link_libraries.
#
# It is compiled, sanitized and linted as a few large files, since most of that
# time goes into headers. So file-local names must differ within one library.
function(snakepit_add_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  string(REPLACE "/" "_" folder ${folder})
  add_library(snakepit_${folder} ${sources})
  target_link_libraries(snakepit_${folder} ${ARGN})
  set_target_properties(snakepit_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
  # Highway has each of these include itself, which works only in a file of its own.
  list(FILTER sources INCLUDE REGEX "_simd\\.cc$")
  if(sources)
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(snakepit_${folder} PRIVATE hwy::hwy)
  endif()
endfunction()

# Each folder uses only those above it; docs/architecture.md says what they hold.
snakepit_add_folder(base PUBLIC absl::status absl::statusor absl::strings absl::str_format
                    PRIVATE absl::cord absl::time nlohmann_json::nlohmann_json OpenSSL::Crypto)
snakepit_add_folder(runtime PUBLIC snakepit_base Threads::Threads)
snakepit_add_folder(catalog PUBLIC snakepit_base)
snakepit_add_folder(common PUBLIC snakepit_runtime)
snakepit_add_folder(stats PUBLIC snakepit_common absl::btree PRIVATE Boost::headers Eigen3::Eigen)

snakepit_add_folder(solo/rules PUBLIC snakepit_common)
snakepit_add_folder(solo/nn PUBLIC snakepit_solo_rules Boost::headers)
snakepit_add_folder(solo/bots PUBLIC snakepit_catalog snakepit_solo_nn PRIVATE absl::flat_hash_map)
snakepit_add_folder(solo/play PUBLIC snakepit_solo_bots)
snakepit_add_folder(solo/runs PUBLIC snakepit_solo_play snakepit_stats)
snakepit_add_folder(solo/env PUBLIC snakepit_solo_play)
snakepit_add_folder(solo/train PUBLIC snakepit_solo_env PRIVATE Eigen3::Eigen)

snakepit_add_folder(battle/rules PUBLIC snakepit_common Boost::headers)
# Nothing names a map, so a linker would drop one that was compiled apart.
set_target_properties(snakepit_battle_rules PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
snakepit_add_folder(battle/bots PUBLIC snakepit_battle_rules snakepit_catalog)
snakepit_add_folder(battle/env PUBLIC snakepit_battle_bots)
snakepit_add_folder(battle/play PUBLIC snakepit_battle_bots)
snakepit_add_folder(battle/runs PUBLIC snakepit_battle_play snakepit_stats)

target_include_directories(snakepit_base PUBLIC ${PROJECT_SOURCE_DIR})
# Without errno and traps, square roots and choices can be vectorized. No result changes.
foreach(folder solo_nn solo_train battle_bots)
  target_compile_options(snakepit_${folder} PRIVATE -fno-math-errno -fno-trapping-math)
endforeach()
# GCC would pair up a game's counters in vectors. Loading such a pair just after
# one half was stored stalls the CPU, which slows `follow` and `shortcut`.
target_compile_options(snakepit_solo_rules PRIVATE -fno-tree-slp-vectorize)
target_compile_options(snakepit_solo_play PRIVATE -fno-tree-slp-vectorize)
set_source_files_properties(solo/bots/loop/loop_bots.cc PROPERTIES
                            COMPILE_OPTIONS -fno-tree-slp-vectorize)
if(SNAKEPIT_SANITIZE)
  # Optimizing instrumented code is slow, so only the hot loops get it.
  foreach(folder common solo_rules solo_nn solo_bots solo_env solo_train battle_rules battle_bots)
    target_compile_options(snakepit_${folder} PRIVATE -O1)
  endforeach()
endif()

# Makes the file's bytes a string literal, which `target` includes as NAME.inc.
function(snakepit_embed target path)
  cmake_path(GET path FILENAME name)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(CONFIGURE OUTPUT generated/${name}.inc CONTENT "\"${bytes}\"\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
snakepit_embed(snakepit_solo_bots solo/bots/net/builtin.model)
snakepit_embed(snakepit_solo_bots solo/bots/net/ppo-10x10.model)
file(GLOB nets solo/bots/champion/learned/*.net)
foreach(net ${nets})
  snakepit_embed(snakepit_solo_bots ${net})
endforeach()
snakepit_embed(snakepit_battle_bots battle/bots/duelist/learned/value.net)

# The Python module links these too. With their names hidden, that costs no speed.
foreach(folder base runtime catalog common solo_rules solo_nn solo_bots solo_play solo_env
               battle_rules battle_bots battle_env)
  set_target_properties(snakepit_${folder} PROPERTIES POSITION_INDEPENDENT_CODE ON
                                                      CXX_VISIBILITY_PRESET hidden)
endforeach()
# Kept apart, so that the module needs no Prometheus.
set_source_files_properties(runtime/metrics.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(SNAKEPIT_BUILD_PYTHON)
  add_subdirectory(python)
endif()

if(SNAKEPIT_ENGINE_ONLY)
  # Only the server has metrics, so the engine needs no Prometheus.
  set_source_files_properties(runtime/metrics.cc PROPERTIES HEADER_FILE_ONLY ON)
  return()
endif()

target_link_libraries(snakepit_runtime PRIVATE prometheus-cpp::pull)
snakepit_add_folder(storage PUBLIC snakepit_base SQLiteCpp)
snakepit_add_folder(access PUBLIC snakepit_runtime
                    PRIVATE OpenSSL::Crypto PkgConfig::SNAKEPIT_UTF8PROC)
snakepit_add_folder(sessions PUBLIC snakepit_solo_play snakepit_storage snakepit_access)
snakepit_add_folder(contests PUBLIC snakepit_solo_runs snakepit_battle_runs snakepit_storage
                    snakepit_access absl::time)
snakepit_add_folder(api PUBLIC snakepit_sessions snakepit_contests snakepit_solo_train
                    snakepit_proto snakepit_pages_proto)
snakepit_add_folder(transport PUBLIC snakepit_api)
snakepit_add_folder(grpc PUBLIC snakepit_transport PRIVATE gRPC::grpc++_reflection)
add_subdirectory(http)
snakepit_add_folder(app PUBLIC snakepit_grpc snakepit_http PRIVATE CLI11::CLI11)

target_compile_definitions(snakepit_api PUBLIC SNAKEPIT_VERSION="${PROJECT_VERSION}")
# The solo calls are compiled as one file, and those of the other groups as one each.
set_target_properties(snakepit_api PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources snakepit_api SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP solo)
foreach(group battles contests pages)
  file(GLOB sources api/${group}/*.cc)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
# Battlesnake's /move requests are read and written once, in the client library.
target_link_libraries(snakepit_api PRIVATE snakepit_client)
target_compile_options(snakepit_contests PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
# They only pass calls on, and their templates are slow to optimize.
target_compile_options(snakepit_transport PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
target_compile_options(snakepit_grpc PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
# Flag parsing is slow to optimize and runs once.
target_compile_options(snakepit_app PRIVATE -O0)

add_executable(snakepit-server app/main.cc)
target_link_libraries(snakepit-server PRIVATE snakepit_app)
target_compile_options(snakepit-server PRIVATE -O0)
install(TARGETS snakepit-server)

# The tools are for Snakepit's own developers, and so are built with the tests.
if(SNAKEPIT_BUILD_TESTS)
  foreach(tool champion_train duelist_train exact_solver)
    file(GLOB sources CONFIGURE_DEPENDS tools/${tool}/*.cc)
    add_executable(${tool} ${sources})
    target_link_libraries(${tool} PRIVATE snakepit_solo_bots snakepit_battle_bots Eigen3::Eigen)
    set_target_properties(${tool} PROPERTIES UNITY_BUILD ON)
  endforeach()
endif()
