# snakepit._native. In a checkout, the package finds it in build/python.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
Python_add_library(snakepit_native MODULE WITH_SOABI ${sources})
target_link_libraries(snakepit_native PRIVATE snakepit_solo_env snakepit_battle_env pybind11::headers)
# It only passes calls on, and pybind11's templates are slow to optimize.
target_compile_options(snakepit_native PRIVATE ${SNAKEPIT_QUICK_TO_COMPILE})
target_link_options(snakepit_native PRIVATE LINKER:--as-needed)
set_target_properties(
  snakepit_native PROPERTIES OUTPUT_NAME _native CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON
                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python)
