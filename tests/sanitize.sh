#!/usr/bin/env bash
# Runs the tests and the fuzzers under AddressSanitizer and
# UndefinedBehaviorSanitizer, and the tests of the threaded code below api/ under
# ThreadSanitizer.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/tools.sh
deploy/packages.sh clang-19 libclang-rt-19-dev llvm-19

# Clang, for libFuzzer. A build type of its own, so that assertions stay on.
options=(-DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 -DSNAKEPIT_BUILD_TESTS=ON
  -DCMAKE_BUILD_TYPE=Sanitize "-DCMAKE_CXX_FLAGS_SANITIZE=-g1 -D_GLIBCXX_ASSERTIONS")

# These repeat the same code many thousands of times, for statistics or a signature.
many_games=('*KeepsBothErrorRates' '*IntervalsCoverTheTruth*' '*AtMostFivePercentOfTheTime'
  '*CouldBeCovers*' '*GainsNothing' '*RanksThirtyBots*' '*DuelistBeatsGreedy*' '*NeedsFewSteps'
  '*MatchItsRevision/champion' '*OnlyWithTheRevision' '*AsItsRevisionSays')
GTEST_FILTER=-$(IFS=: && echo "${many_games[*]}")
export GTEST_FILTER

deploy/build.sh build-asan all "${options[@]}" -DSNAKEPIT_SANITIZE=address,undefined,fuzzer-no-link
ctest --test-dir build-asan --parallel "$(nproc)" --output-on-failure
SNAKEPIT_BUILD=build-asan pytest tests --numprocesses auto -m 'not release_only'
tests/fuzz/run.py

deploy/build.sh build-tsan threaded_tests "${options[@]}" -DSNAKEPIT_SANITIZE=thread
ctest --test-dir build-tsan --parallel "$(nproc)" --label-regex threaded --output-on-failure
