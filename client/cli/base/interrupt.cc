#include "client/cli/base/interrupt.h"

#include <semaphore.h>

#include <csignal>
#include <thread>

namespace snakepit::cli {
namespace {

// Posting to a semaphore is one of the few things that a handler may do.
sem_t interrupted;

std::stop_token CatchInterrupts() {
  sem_init(&interrupted, 0, 0);
  struct sigaction action = {};
  action.sa_handler = [](int /*signal*/) { sem_post(&interrupted); };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  const std::stop_source source;
  std::thread([source] {
    while (sem_wait(&interrupted) != 0) {
    }
    std::stop_source(source).request_stop();
  }).detach();
  return source.get_token();
}

}  // namespace

std::stop_token InterruptToken() {
  static const std::stop_token kToken = CatchInterrupts();
  return kToken;
}

}  // namespace snakepit::cli
