// What tells this user from others, in the contests of a server without tokens.

#ifndef SNAKEPIT_CLIENT_CPP_IDENTITY_H_
#define SNAKEPIT_CLIENT_CPP_IDENTITY_H_

#include <string>

namespace snakepit::client {

// Returns random digits, which are kept in ~/.snakepit-identity. The Python
// package reads the same file. Without a home, each call gives new ones.
std::string UserIdentity();

}  // namespace snakepit::client

#endif  // SNAKEPIT_CLIENT_CPP_IDENTITY_H_
