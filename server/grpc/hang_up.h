// Ends connections behind gRPC's back. It keeps one open for as long as a write
// waits, and a write to a client that has stopped reading waits for ever.

#ifndef SNAKEPIT_SERVER_GRPC_HANG_UP_H_
#define SNAKEPIT_SERVER_GRPC_HANG_UP_H_

#include <string>

namespace snakepit {

// Shuts down each socket of this process that was accepted on `address`, which
// is HOST:PORT or unix:PATH. Their owner still has to close them.
void HangUpOnClients(const std::string& address);

}  // namespace snakepit

#endif  // SNAKEPIT_SERVER_GRPC_HANG_UP_H_
