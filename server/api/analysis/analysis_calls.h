// The calls of AnalysisService.

#ifndef SNAKEPIT_SERVER_API_ANALYSIS_ANALYSIS_CALLS_H_
#define SNAKEPIT_SERVER_API_ANALYSIS_ANALYSIS_CALLS_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/analysis.pb.h"

namespace snakepit {

std::unique_ptr<Sink<v1::SummarizeRequest, v1::SummarizeResponse>> Summarize(
    const CallContext& call);
std::unique_ptr<Sink<v1::CompareRequest, v1::CompareResponse>> Compare(
    const CallContext& call);
std::unique_ptr<Sink<v1::DiagnoseRequest, v1::DiagnoseResponse>> Diagnose(
    const CallContext& call);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_ANALYSIS_ANALYSIS_CALLS_H_
