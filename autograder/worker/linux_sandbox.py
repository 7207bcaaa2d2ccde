"""Confine a worker, on Linux: Landlock for files, seccomp for everything else, and rlimits.

None of it needs privileges, namespaces or a daemon, and all of it binds root too.
"""

import ctypes
import errno
import fcntl
import os
import resource
import signal
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyseccomp as seccomp
from landlock import FSAccess, Ruleset

from autograder.worker import limits
from tutor_svd._engine import entry

_PR_SET_PDEATHSIG = 1
_CLONE_THREAD = 0x10000
# Anything else is refused: sockets, new processes, signals to others, and changes to a file's
# mode, owner or dates, which Landlock does not cover.
_SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir unlink unlinkat rename renameat renameat2 umask
    mmap munmap mremap mprotect madvise brk mbind futex rseq set_robust_list set_tid_address
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    poll ppoll select pselect6 nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit sysinfo uname getrandom getcpu sched_yield sched_getaffinity
    getpid getppid gettid getuid geteuid getgid getegid exit exit_group
"""
_SYSTEM_PATHS = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/dev/urandom")


class Sandbox:
    """Prepared once, and entered by each forked worker."""

    def __init__(self, secrets: Iterable[Path]) -> None:
        packages = {*site.getsitepackages(), *map(sysconfig.get_path, ("purelib", "platlib"))}
        packages |= {path for path in sys.path if path.endswith("-packages")}
        roots = {
            *packages,
            *_SYSTEM_PATHS,
            str(Path(entry.__file__).parents[1]),
            sysconfig.get_path("stdlib"),
        }
        roots.add(os.path.join(sys.base_prefix, "lib"))
        # An installed copy of this package carries the solutions, among the libraries.
        packages.add(os.path.join(sysconfig.get_path("stdlib"), "site-packages"))
        hidden = [*secrets, *(Path(folder, "autograder") for folder in packages)]
        hidden = [path.resolve() for path in hidden if path.exists()]
        self._listable = [Path(root).resolve() for root in roots if os.path.isdir(root)]
        self._readable = [
            path
            for root in roots
            if os.path.exists(root)
            for path in _without(Path(root).resolve(), hidden)
        ]
        self._filter = _system_call_filter()
        # Looked up here, or each worker would do it: prctl, and Landlock's calls on first use.
        self._prctl = ctypes.CDLL(None).prctl
        Ruleset().allow(os.devnull, rules=FSAccess.READ_FILE)

    def enter(self, scratch: str) -> None:
        self._prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        for limit, value in (
            (resource.RLIMIT_AS, _address_space() + limits.MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, limits.DISK_BYTES),
            (resource.RLIMIT_NOFILE, limits.OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            resource.setrlimit(limit, (value, value))
        rules = Ruleset()
        rules.allow(*self._listable, rules=FSAccess.READ_DIR)
        rules.allow(*self._readable, rules=FSAccess.READ_FILE)
        read_write = FSAccess.READ_FILE | FSAccess.WRITE_FILE | (FSAccess.all() & FSAccess.TRUNCATE)
        rules.allow(os.devnull, rules=read_write)
        # No new subfolders, so that measuring and removing the scratch folder is trivial.
        flat = FSAccess.READ_DIR | FSAccess.MAKE_REG | FSAccess.REMOVE_FILE
        rules.allow(scratch, rules=read_write | flat)
        rules.apply()
        self._filter.load()


def _address_space() -> int:
    with open("/proc/self/statm", "rb") as sizes:
        return int(sizes.read().split()[0]) * resource.getpagesize()


def _without(root: Path, hidden: list[Path]) -> Iterator[Path]:
    """Paths that cover `root` except for what is hidden, as Landlock can only allow."""
    if root in hidden:
        return
    if not any(path.is_relative_to(root) for path in hidden):
        yield root
        return
    for child in root.iterdir():
        if not child.is_symlink():
            yield from _without(child, hidden)


def _system_call_filter() -> seccomp.SyscallFilter:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))

    def allow(name: str, *conditions: seccomp.Arg) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:  # each CPU has its own set
            rules.add_rule(seccomp.ALLOW, name, *conditions)

    for name in _SYSTEM_CALLS.split():
        allow(name)
    # Before Linux 6.2, Landlock lets a file that is only readable be opened with O_TRUNC.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # to read a limit, not to raise it
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # so that libc falls back on clone
    return rules
