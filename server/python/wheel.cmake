# What the platform wheel holds. Paths are from the top of its site-packages.
install(TARGETS snakepit_native LIBRARY DESTINATION snakepit COMPONENT wheel)
install(TARGETS snakepit snakepit-server RUNTIME DESTINATION snakepit/bin COMPONENT wheel)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/client/python/snakepit DESTINATION . COMPONENT wheel
        PATTERN __pycache__ EXCLUDE)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/_snakepit_programs.py DESTINATION . COMPONENT wheel)
