"""Confinement on Linux: Landlock for files, seccomp for everything else, and no capabilities.

The rules are built once in the server, so that each worker only has to step into them.
"""

import ctypes
import errno
import os
import resource
import signal
import socket
import struct
import tempfile

import landlock
import pyseccomp as seccomp
from landlock import FSAccess

from grader.worker.protocol import Setup

NOBODY = 65534
LARGEST_FILE = 100 << 20
PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SECCOMP_MODE_FILTER, CAPABILITY_VERSION, CLONE_THREAD = 2, 0x20080522, 0x10000
OWN_PID = 0x7A5C3E1F
"""Stands in the filter for a worker's process id until there is one."""

ALLOWED = """
    read write readv writev pread64 pwrite64 close close_range lseek dup dup2 dup3 pipe pipe2
    open openat creat stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 ftruncate fsync fdatasync fadvise64 umask sendfile copy_file_range
    mmap munmap mremap mprotect madvise msync brk mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack pause alarm setitimer getitimer restart_syscall
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    recvfrom sendto getsockname getpid getppid gettid getuid geteuid getgid getegid getgroups
    uname sysinfo getrandom getrlimit setrlimit arch_prctl exit exit_group
"""
IGNORED = "chmod fchmod fchmodat fchmodat2 utime utimes utimensat"
"""Landlock does not guard these, and copying a file needs them: they succeed and do nothing."""
FCNTL = (0, 1, 2, 3, 4, 1030)
"""Duplicate a descriptor, and get or set its flags. Setting its owner could signal a process."""
IOCTL = (0x5401, 0x5421, 0x5450, 0x5451)
"""TCGETS, FIONBIO, FIONCLEX and FIOCLEX."""

_libc = ctypes.CDLL(None, use_errno=True)


class Confiner:
    def __init__(self, setup: Setup) -> None:
        self.filter = _filter()
        self.ruleset = _ruleset(setup) if setup.confinement == "landlock" else None
        if not self.ruleset:
            os.chmod(setup.folder, 0o711)
            os.chown(os.path.join(setup.folder, "scratch"), NOBODY, NOBODY)

    def enter(self) -> None:
        """Confine this process for good. It raises rather than leave anything out."""
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if self.ruleset:
            ctypes.set_errno(0)  # The library reads errno even after a success.
            self.ruleset.apply()
        else:
            os.setgroups([])
            os.setgid(NOBODY)
            os.setuid(NOBODY)
        _succeed(_libc.capset(struct.pack("Ii", CAPABILITY_VERSION, 0), bytes(24)))
        _succeed(_libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        _succeed(_libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        rules = self.filter.replace(struct.pack("I", OWN_PID), struct.pack("I", os.getpid()))
        buffer = ctypes.create_string_buffer(rules)
        program = struct.pack("HP", len(rules) // 8, ctypes.addressof(buffer))
        _succeed(_libc.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0))


def _succeed(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _ruleset(setup: Setup) -> landlock.Ruleset:
    ctypes.set_errno(0)
    ruleset = landlock.Ruleset()
    for path in setup.readable:
        listing = FSAccess.READ_DIR if os.path.isdir(path) else FSAccess(0)
        ruleset.allow(path, rules=FSAccess.READ_FILE | listing)
    ruleset.allow(*setup.listable, rules=FSAccess.READ_DIR)
    ruleset.allow(os.devnull, rules=FSAccess.all_file() & ~FSAccess.EXECUTE)
    ruleset.allow(os.path.join(setup.folder, "scratch"), rules=FSAccess.all() & ~FSAccess.EXECUTE)
    return ruleset


def _filter() -> bytes:
    """Only the system calls that computing needs: no sockets, no new process, no other process."""
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def add(action: int, names: str, *conditions: seccomp.Arg) -> None:
        for name in names.split():
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
                rules.add_rule(action, name, *conditions)

    opening = {"open": 1, "openat": 2}
    add(seccomp.ALLOW, " ".join(name for name in ALLOWED.split() if name not in opening))
    for name, flags in opening.items():
        # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
        for mask, value in [(os.O_TRUNC, 0), (3, os.O_WRONLY), (3, os.O_RDWR)]:
            add(seccomp.ALLOW, name, seccomp.Arg(flags, seccomp.MASKED_EQ, mask, value))
    add(seccomp.ERRNO(0), IGNORED)
    add(
        seccomp.ERRNO(errno.ENOSYS), "clone3 openat2"
    )  # libc then uses the calls that are filtered.
    add(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    add(seccomp.ALLOW, "kill tgkill", seccomp.Arg(0, seccomp.EQ, OWN_PID))
    add(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0))
    # A connected pair of stream sockets reaches nobody else. asyncio makes one.
    add(seccomp.ALLOW, "socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, 15, socket.SOCK_STREAM))
    for name, commands in [("fcntl", FCNTL), ("ioctl", IOCTL)]:
        for command in commands:
            add(seccomp.ALLOW, name, seccomp.Arg(1, seccomp.EQ, command))
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
