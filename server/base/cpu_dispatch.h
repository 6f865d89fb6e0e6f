// Lets hot code use wider vector instructions where the CPU has them. The build
// never passes -march, so one binary runs on every CPU of its architecture.
//
// Code that names its vectors lives in files called *_simd.cc, and is written
// with Highway. Such a file includes itself through <hwy/foreach_target.h>,
// once for each instruction set and once as portable C++, each time in another
// HWY_NAMESPACE. Its last part, under HWY_ONCE, calls the best version that the
// CPU supports. It must include this header before Highway's.
//
// A plain loop that the compiler can vectorize by itself needs none of that. A
// function marked SNAKEPIT_VECTORIZED is also compiled for AVX2, and the loader
// picks the version. Arm64 always has NEON, so it needs no second version.

#ifndef SNAKEPIT_SERVER_BASE_CPU_DISPATCH_H_
#define SNAKEPIT_SERVER_BASE_CPU_DISPATCH_H_

// We keep vectors in arrays, which needs their size to be known when compiling.
// SSSE3 would only serve CPUs from before 2010.
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)

// The loader makes its choice before a sanitizer's runtime is ready.
#if defined(__x86_64__) && defined(__gnu_linux__) && \
    !defined(SNAKEPIT_SANITIZED)
#define SNAKEPIT_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define SNAKEPIT_VECTORIZED
#endif

// The same for a function and all that it calls. Clang cannot combine the two,
// so there it has only the baseline's version.
#ifdef __clang__
#define SNAKEPIT_VECTORIZED_WHOLE [[gnu::flatten]]
#else
#define SNAKEPIT_VECTORIZED_WHOLE [[gnu::flatten]] SNAKEPIT_VECTORIZED
#endif

#endif  // SNAKEPIT_SERVER_BASE_CPU_DISPATCH_H_
