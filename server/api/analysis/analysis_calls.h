// The calls of AnalysisService.

#ifndef SNAKEPIT_SERVER_RPC_ANALYSIS_CALLS_H_
#define SNAKEPIT_SERVER_RPC_ANALYSIS_CALLS_H_

#include <memory>

#include "server/rpc/call.h"
#include "snakepit/v1/analysis.pb.h"

namespace snakepit {

std::unique_ptr<Sink<v1::SummarizeRequest, v1::SummarizeResponse>> Summarize(
    const Backend& backend);
std::unique_ptr<Sink<v1::CompareRequest, v1::CompareResponse>> Compare(
    const Backend& backend);
std::unique_ptr<Sink<v1::DiagnoseRequest, v1::DiagnoseResponse>> Diagnose(
    const Backend& backend);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_RPC_ANALYSIS_CALLS_H_
