find_package(GTest CONFIG REQUIRED)

# Makes one program of the tests in and below some folders. Its files are compiled
# as one, since most of the time goes into GoogleTest's headers; so their helpers
# need distinct names.
function(snakepit_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINK")
  list(TRANSFORM arg_FOLDERS APPEND /*_test.cc)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${arg_LINK} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE
                             SNAKEPIT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_compile_options(${name} PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

snakepit_add_tests(solo_rules_test FOLDERS server/solo/rules server/solo/play
                   LINK snakepit_solo_play hwy::hwy nlohmann_json::nlohmann_json)
snakepit_add_tests(solo_bots_test FOLDERS server/catalog server/solo/bots
                   LINK snakepit_solo_runs snakepit_solo_train hwy::hwy)
snakepit_add_tests(train_test FOLDERS server/solo/nn server/solo/env server/solo/train
                   LINK snakepit_solo_train hwy::hwy)
snakepit_add_tests(battle_rules_test FOLDERS server/battle/rules
                   LINK snakepit_battle_rules nlohmann_json::nlohmann_json)
snakepit_add_tests(battle_bots_test FOLDERS server/battle/bots LINK snakepit_battle_bots)
if(SNAKEPIT_ENGINE_ONLY)
  return()
endif()

snakepit_add_tests(runtime_test FOLDERS server/base server/runtime LINK snakepit_runtime)
snakepit_add_tests(solo_runs_test FOLDERS server/common server/stats server/solo/runs
                   LINK snakepit_solo_runs)
snakepit_add_tests(battle_runs_test FOLDERS server/battle/runs LINK snakepit_battle_runs)
snakepit_add_tests(contests_test FOLDERS server/contests LINK snakepit_contests)
snakepit_add_tests(sessions_test FOLDERS server/storage server/sessions LINK snakepit_sessions)
snakepit_add_tests(client_test FOLDERS client/cpp LINK snakepit_client)
add_dependencies(client_test snakepit-server)

# ThreadSanitizer cannot see into gRPC, so it gets the threaded code below api/.
set(threaded runtime_test solo_runs_test battle_runs_test contests_test sessions_test train_test)
add_custom_target(threaded_tests DEPENDS ${threaded})
set_tests_properties(${threaded} PROPERTIES LABELS threaded)

# Compiled here too, so that the linters see the examples.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/examples/cpp/*.cc)
add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
target_link_libraries(examples PRIVATE snakepit_client)

add_executable(play_speed bench/play_speed.cc)
target_link_libraries(play_speed PRIVATE snakepit_client)
add_executable(ladder_players bench/ladder_players.cc)
target_link_libraries(ladder_players PRIVATE snakepit_client)
add_executable(trivial_battlesnake bench/trivial_battlesnake.cc)
target_link_libraries(trivial_battlesnake PRIVATE Threads::Threads)

# Only a build for libFuzzer can link the targets. Others list them for the linters.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cc)
if(SNAKEPIT_SANITIZE MATCHES fuzzer-no-link)
  add_executable(fuzz ${fuzz_sources})
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
endif()
target_link_libraries(fuzz PRIVATE snakepit_cli snakepit_app)
set_target_properties(fuzz PROPERTIES UNITY_BUILD ON)
