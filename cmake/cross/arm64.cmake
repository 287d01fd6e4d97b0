# 64-bit ARM Linux, against Debian's packages for it. Programs run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)

set(THRONG_CROSS_TARGET arm64)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
set(CMAKE_SYSROOT ${THRONG_CROSS_ROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${THRONG_CROSS_ROOT}/usr/lib/aarch64-linux-gnu/pkgconfig)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${THRONG_CROSS_ROOT})

# The plainest processor is also the quickest to emulate.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a53 -L ${THRONG_CROSS_ROOT})
