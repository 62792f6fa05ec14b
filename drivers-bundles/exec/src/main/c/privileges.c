// Capabilities, as a mask with a bit for each.
#include "shim.h"

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// Before the change of user: nothing outside the mask can ever be gained again.
void privileges_limit(unsigned long long mask) {
  bool sound = prctl(PR_SET_KEEPCAPS, 1) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
  for (int number = 0; sound && number < 64 && prctl(PR_CAPBSET_READ, number) >= 0; number++) {
    if (!(mask >> number & 1)) sound = prctl(PR_CAPBSET_DROP, number) == 0;
  }
  if (!sound) launch_failed(FATAL, "cannot drop capabilities: %m");
}

// After the change of user: the program holds exactly these, whoever it runs as.
void privileges_keep(unsigned long long mask) {
  struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
  unsigned low = (unsigned)mask, high = (unsigned)(mask >> 32);
  struct __user_cap_data_struct sets[2] = {{low, low, low}, {high, high, high}};
  bool sound = syscall(SYS_capset, &header, sets) == 0;
  for (int number = 0; sound && number < 64; number++) {
    if (mask >> number & 1) sound = prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, number, 0, 0) == 0;
  }
  if (!sound) {
    launch_failed(FATAL, "cannot grant the task's capabilities; does the agent hold them? %m");
  }
}
