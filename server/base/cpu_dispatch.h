// Lets a hot function use wider vector instructions where the CPU has them.
//
// The build never passes -march, so one binary runs on every CPU of its
// architecture. A function marked SNAKEPIT_VECTORIZED is also compiled for
// AVX2, and the loader picks the version that the CPU supports. Arm64 always
// has NEON, so it needs no second version.

#ifndef SNAKEPIT_SERVER_BASE_CPU_DISPATCH_H_
#define SNAKEPIT_SERVER_BASE_CPU_DISPATCH_H_

// The loader makes its choice before a sanitizer's runtime is ready.
#if defined(__x86_64__) && defined(__gnu_linux__) && \
    !defined(SNAKEPIT_SANITIZED)
#define SNAKEPIT_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define SNAKEPIT_VECTORIZED
#endif

#endif  // SNAKEPIT_SERVER_BASE_CPU_DISPATCH_H_
