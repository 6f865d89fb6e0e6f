set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${generated})
file(GLOB api_files CONFIGURE_DEPENDS snakepit/v1/*.proto)
add_library(snakepit_proto)

# Compiles `root`/`name`.proto into the library.
function(snakepit_add_proto root name)
  set(outputs ${name}.pb.h ${name}.pb.cc ${name}.grpc.pb.h ${name}.grpc.pb.cc)
  list(TRANSFORM outputs PREPEND ${generated}/)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND protobuf::protoc -I ${root} --cpp_out=${generated} --grpc_out=${generated}
            --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${root}/${name}.proto
    DEPENDS ${root}/${name}.proto ${api_files})
  target_sources(snakepit_proto PRIVATE ${outputs})
endfunction()

foreach(file ${api_files})
  get_filename_component(name ${file} NAME_WE)
  snakepit_add_proto(${CMAKE_CURRENT_SOURCE_DIR} snakepit/v1/${name})
endforeach()
snakepit_add_proto(${CMAKE_CURRENT_SOURCE_DIR} grpc/health/v1/health)

# The stubs hold no hot code and mostly repeat gRPC's headers, so they are
# compiled as one file, unoptimized. The health files stay apart, so that a
# program with its own copy of them still links.
get_target_property(sources snakepit_proto SOURCES)
list(FILTER sources INCLUDE REGEX "grpc\\.pb\\.cc$")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
list(FILTER sources INCLUDE REGEX "/snakepit/v1/[^/]*$")
list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
string(JOIN "" includes ${includes})
file(CONFIGURE OUTPUT stubs.cc CONTENT "${includes}")
set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/stubs.cc PROPERTIES COMPILE_OPTIONS -O0)
target_sources(snakepit_proto PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stubs.cc)

target_include_directories(snakepit_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(snakepit_proto PUBLIC protobuf::libprotobuf gRPC::grpc++)
set_target_properties(snakepit_proto PROPERTIES EXPORT_NAME proto POSITION_INDEPENDENT_CODE ON)

install(TARGETS snakepit_proto EXPORT SnakepitTargets)
install(DIRECTORY ${generated}/snakepit TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN pages EXCLUDE)
install(DIRECTORY snakepit DESTINATION ${CMAKE_INSTALL_DATADIR}/snakepit/proto PATTERN pages EXCLUDE)

# The messages of the web pages, which are no part of the API.
set(pages snakepit/pages/v1/pages)
add_custom_command(
  OUTPUT ${generated}/${pages}.pb.h ${generated}/${pages}.pb.cc
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${generated}
          ${CMAKE_CURRENT_SOURCE_DIR}/${pages}.proto
  DEPENDS ${pages}.proto ${api_files})
add_library(snakepit_pages_proto ${generated}/${pages}.pb.cc)
target_compile_options(snakepit_pages_proto PRIVATE -O0)
target_link_libraries(snakepit_pages_proto PUBLIC snakepit_proto)
