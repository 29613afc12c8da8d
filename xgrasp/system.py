"""All that differs between Windows and the POSIX systems, Linux and macOS.

It imports nothing of xgrasp's, and only when needed what a query can do without.
"""

import ctypes
import errno
import mmap
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from ctypes import c_int, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path

DELETED = ".deleted"
"""The suffix of a deleted file that Windows keeps until no process maps it."""

if sys.platform == "win32":
    import msvcrt

    _system = ctypes.WinDLL("kernel32", use_last_error=True)
    _system.CreateFileMappingW.argtypes = c_void_p, c_void_p, *[c_uint32] * 3, c_void_p
    _system.MapViewOfFile.argtypes = c_void_p, *[c_uint32] * 3, c_size_t
    _system.UnmapViewOfFile.argtypes = _system.CloseHandle.argtypes = (c_void_p,)
    _system.VirtualUnlock.argtypes = c_void_p, c_size_t
    _system.SetInformationJobObject.argtypes = c_void_p, c_int, c_void_p, c_uint32
    _system.AssignProcessToJobObject.argtypes = c_void_p, c_void_p
    _system.CreateFileMappingW.restype = _system.MapViewOfFile.restype = c_void_p
    _system.CreateJobObjectW.restype = _system.GetCurrentProcess.restype = c_void_p

    _PAGE_READONLY, _FILE_MAP_READ = 2, 4
    _EXTENDED_LIMITS, _TIME_AND_MEMORY = 9, 0x102
    _MOST_WORKERS = 60
    """A process can wait on only so many others."""
    _PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2)

    # A fast failure, a breakpoint, and two ways to say that a job's time is up.
    PAST_A_LIMIT: tuple[int, ...] = (0xC0000409, 0x80000003, 0xC0000044, 1816)
else:
    _system = ctypes.CDLL(None, use_errno=True)
    _system.mmap.argtypes = c_void_p, c_size_t, c_int, c_int, c_int, c_int64
    _system.mmap.restype = c_void_p
    _system.munmap.argtypes = c_void_p, c_size_t
    _system.madvise.argtypes = c_void_p, c_size_t, c_int

    PAST_A_LIMIT: tuple[int, ...] = (-signal.SIGABRT, -signal.SIGTRAP, -signal.SIGXCPU)
    """How a process ends under `limit_process`. A library aborts when it is refused memory."""


# Memory


def map_file(descriptor: int, size: int) -> int:
    """Map a whole file for reading, and return its address. The file may then be closed."""
    if sys.platform == "win32":
        file = msvcrt.get_osfhandle(descriptor)
        if not (section := _system.CreateFileMappingW(file, None, _PAGE_READONLY, 0, 0, None)):
            raise ctypes.WinError(ctypes.get_last_error())
        address = _system.MapViewOfFile(section, _FILE_MAP_READ, 0, 0, size)
        error = ctypes.get_last_error()
        _system.CloseHandle(section)
        if not address:
            raise ctypes.WinError(error)
    else:
        address = _system.mmap(None, size, mmap.PROT_READ, mmap.MAP_SHARED, descriptor, 0)
        if address == c_void_p(-1).value:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return int(address)


if sys.platform == "win32":

    def unmap(
        address: int, size: int, call: Callable[[int], int] = _system.UnmapViewOfFile
    ) -> None:
        """Undo `map_file`, with none of the module's names: they may be gone at exit."""
        call(address)
else:
    unmap = _system.munmap


def release_mapped(address: int, size: int) -> None:
    """Stop a mapped file's pages from counting as this process's memory."""
    if sys.platform == "win32":
        _system.VirtualUnlock(address, size)  # Which is what it does to pages that are not locked.
    else:
        _system.madvise(address, size, mmap.MADV_DONTNEED)


def trim_heap() -> None:
    """Return the C library's freed memory to the system. Only glibc can, or needs to."""
    if trim := getattr(_system, "malloc_trim", None):
        trim(0)


# Files


def flush_to_disk(path: Path) -> None:
    """Wait until a file would outlast a power cut."""
    with path.open("r+b" if sys.platform == "win32" else "rb") as file:
        os.fsync(file.fileno())


def move_file(source: Path, target: Path) -> None:
    """Rename a file over any other. Windows refuses while a reader or a scanner has either open."""
    if sys.platform == "win32":
        for pause in _PAUSES:
            with suppress(PermissionError):
                source.replace(target)
                return
            time.sleep(pause)
    source.replace(target)


def delete_file(path: Path) -> None:
    """Delete a file, which stays readable for any process that has it mapped."""
    if sys.platform == "win32":
        # A mapped file stays until its last reader goes, but it can give up its name at once.
        aside = path.replace(path.with_name(os.urandom(8).hex() + DELETED))
        try:
            aside.unlink()
        except PermissionError:
            os.close(os.open(aside, os.O_RDONLY | os.O_TEMPORARY))
    else:
        path.unlink()


def delete_tree(folder: Path) -> None:
    """Delete as much of a folder as can be. Windows keeps the folders of mapped files."""
    import shutil

    if sys.platform == "win32" and not folder.is_symlink():
        for path in list(folder.rglob("*")):
            with suppress(OSError):
                if path.is_file():
                    delete_file(path)
    shutil.rmtree(folder, ignore_errors=True)


def copy_owners(old: os.stat_result, path: Path) -> None:
    """Give a file the user and the group of another, as far as is allowed."""
    if sys.platform != "win32":
        for owners in ((old.st_uid, -1), (-1, old.st_gid)):
            with suppress(OSError):
                os.chown(path, *owners)


def relative_path(path: Path, start: Path) -> str:
    """Return the way to a path from a folder. To another drive, that is the whole path."""
    return os.path.relpath(path, start) if path.drive.lower() == start.drive.lower() else str(path)


def raise_descriptor_limit(wanted: int) -> int:
    """Ask for that many open files and sockets, and return how many this process may have."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit = wanted if hard == resource.RLIM_INFINITY else min(hard, wanted)
    if soft == resource.RLIM_INFINITY or soft >= limit:
        return limit
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


# Processes


def cores() -> int:
    """Return how many cores this process may use."""
    if sys.platform == "win32":
        return min(os.cpu_count() or 1, _MOST_WORKERS)
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def limit_process(memory: int, seconds: int) -> None:
    """Hold this process to some bytes of data and seconds of CPU time."""
    if sys.platform == "win32":
        import struct

        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: the time in 100 ns, the flags, and the memory.
        limits = struct.pack("<q8xI92xQ24x", seconds * 10**7, _TIME_AND_MEMORY, memory)
        job = _system.CreateJobObjectW(None, None)
        _system.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        _system.AssignProcessToJobObject(job, _system.GetCurrentProcess())
        return
    import resource

    for kind, limit in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_DATA, memory),
        (resource.RLIMIT_CPU, seconds),
    ):
        with suppress(ValueError):  # The system's own limit is lower.
            resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))


@contextmanager
def starting_workers() -> Iterator[None]:
    """Defer Ctrl-C. Workers inherit that, and so print no traceback if it comes as they start.

    Windows cannot, so a worker also calls `ignore_ctrl_c`.
    """
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    # Starting it unblocks SIGINT, so that must not be left to the first worker's start.
    resource_tracker.ensure_running()
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def ignore_ctrl_c() -> None:
    """Leave Ctrl-C to the parent of this worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def wait_for_end_of(parent: int) -> None:
    """Return when this process's parent has ended, even if it was killed."""
    if sys.platform == "win32":
        import _winapi

        with suppress(OSError):  # It is gone already.
            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
            _winapi.WaitForSingleObject(process, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)


# The shell


def is_closed_pipe(error: OSError) -> bool:
    """Say whether an error is that of writing to a pipe whose reader has gone."""
    is_windows_own = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_own


def expanded(paths: Iterable[str]) -> list[str]:
    """Return arguments with the wildcards expanded that Windows's shells leave to the program."""
    if sys.platform != "win32":
        return list(paths)
    from glob import glob

    # Brackets may be in a file's name, and are no wildcards there.
    found = ((path, glob(path.replace("[", "[[]"))) for path in paths)  # noqa: PTH207
    return [each for path, files in found for each in sorted(files) or [path]]


def quoted(argument: str | Path) -> str:
    """Return an argument as it must be typed in the user's shell."""
    import shlex
    import subprocess

    text = str(argument)
    return subprocess.list2cmdline([text]) if sys.platform == "win32" else shlex.quote(text)
