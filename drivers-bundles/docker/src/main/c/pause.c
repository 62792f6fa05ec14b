// The only program of the container that holds a group's network. It sleeps until it is killed.
// It uses no C library, since its image has none and a static one is not on every machine.
// A change here needs a new tag in NetworkHolders.

void _start(void) {
  for (;;) {
#if defined(__x86_64__)
    long call = 34;  // pause()
    __asm__ volatile("syscall" : "+a"(call) : : "rcx", "r11", "memory");
#elif defined(__aarch64__)
    // ppoll() of nothing, for ever
    __asm__ volatile("mov x0, #0; mov x1, #0; mov x2, #0; mov x3, #0; mov x8, #73; svc #0"
                     :
                     :
                     : "x0", "x1", "x2", "x3", "x8", "memory");
#else
#error "Davit runs on x86-64 and on 64-bit Arm"
#endif
  }
}
