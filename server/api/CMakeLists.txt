add_library(snakepit_rpc
  accounts.cc
  addresses.cc
  analysis_calls.cc
  bot_calls.cc
  convert_game.cc
  convert_results.cc
  convert_training.cc
  diagnose_call.cc
  environment_stream.cc
  evaluate_stream.cc
  gate.cc
  metrics.cc
  play_stream.cc
  profile_call.cc
  replay_reader.cc
  result_writer.cc
  server.cc
  server_state.cc
  session_calls.cc
  session_streams.cc
  setting_files.cc
  stored_sessions.cc
  token_file.cc
  trace_stream.cc
  train_stream.cc)
target_compile_definitions(snakepit_rpc PUBLIC SNAKEPIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(snakepit_rpc PUBLIC snakepit_sessions snakepit_train snakepit_proto
                      PRIVATE gRPC::grpc++_reflection OpenSSL::Crypto prometheus-cpp::pull)
set_target_properties(snakepit_rpc PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
# It only passes calls on, and gRPC's templates are slow to optimize.
set_source_files_properties(server.cc PROPERTIES COMPILE_OPTIONS ${SNAKEPIT_QUICK_TO_COMPILE})
