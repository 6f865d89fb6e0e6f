// The calls of AnalysisService, which study games that have been played.
// analysis.proto documents their messages and errors.

#ifndef SNAKEPIT_SERVER_API_ANALYSIS_ANALYSIS_CALLS_H_
#define SNAKEPIT_SERVER_API_ANALYSIS_ANALYSIS_CALLS_H_

#include <memory>

#include "server/api/call.h"
#include "snakepit/v1/analysis.pb.h"

namespace snakepit {

// Sums up the results of one run.
std::unique_ptr<Sink<v1::SummarizeRequest, v1::SummarizeResponse>> Summarize(
    const CallContext& call);

// Judges runs against each other, on the seeds that they share.
std::unique_ptr<Sink<v1::CompareRequest, v1::CompareResponse>> Compare(
    const CallContext& call);

// Gives the histograms of a run, and what its apples cost in steps.
std::unique_ptr<Sink<v1::ProfileRequest, v1::ProfileResponse>> Profile(
    const CallContext& call);

// Explains how the game of a replay was lost.
std::unique_ptr<Sink<v1::DiagnoseRequest, v1::DiagnoseResponse>> Diagnose(
    const CallContext& call);

// Plays through a replay, and streams what is needed to draw it.
std::unique_ptr<Conversation<v1::TraceRequest, v1::TraceResponse>> Trace(
    const CallContext& call);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_API_ANALYSIS_ANALYSIS_CALLS_H_
