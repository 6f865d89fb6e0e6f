// The calls of AnalysisService that serve pictures: of a game, and of a run.

#ifndef SNAKEPIT_SERVER_API_ANALYSIS_DRAWING_CALLS_H_
#define SNAKEPIT_SERVER_API_ANALYSIS_DRAWING_CALLS_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/analysis.pb.h"

namespace snakepit {

std::unique_ptr<Conversation<v1::TraceRequest, v1::TraceResponse>> Trace(
    const CallContext& call);
std::unique_ptr<Sink<v1::ProfileRequest, v1::ProfileResponse>> Profile(
    const CallContext& call);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_ANALYSIS_DRAWING_CALLS_H_
