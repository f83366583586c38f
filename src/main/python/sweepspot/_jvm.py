"""Starts the JVM, and translates its exceptions and its long calls."""

import os
import re
import shutil
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import jpype

type JavaObject = Any

MIN_JAVA_VERSION = 25
JVM_OPTIONS = (
    "--add-modules=jdk.incubator.vector",
    "--enable-native-access=ALL-UNNAMED",
    "-XX:MaxRAMPercentage=50",
    "-XX:-UsePerfData",
    # Vector kernels are compiled before the emulation that they call until then.
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=CompileThresholdScaling,org.sweepspot.internal.kernel.vector.*::*,0.02",
    "-XX:CompileCommand=CompileThresholdScaling,jdk.incubator.vector.*::*,100.0",
    "-XX:CompileCommand=CompileThresholdScaling,jdk.internal.vm.vector.*::*,100.0",
    *(["-XX:+UseTransparentHugePages"] if sys.platform == "linux" else []),
)
POLL_MILLISECONDS = 100
PROGRESS_DELAY_SECONDS = 2


def _find_jvm_library() -> Path:
    executable = shutil.which("java")
    home = os.environ.get("JAVA_HOME") or (executable and Path(executable).resolve().parents[1])
    release_file = Path(home or "", "release")
    version = home and release_file.is_file() and re.search(r'JAVA_VERSION="(\d+)', release_file.read_text())
    libraries = [*Path(home or "").glob("lib/server/libjvm.*"), *Path(home or "").glob("bin/server/jvm.dll")]
    if not version or int(version[1]) < MIN_JAVA_VERSION or not libraries:
        found = f"{home} has Java {version[1]}" if version else f"there is none in {home or 'JAVA_HOME or the path'}"
        raise RuntimeError(
            f"sweepspot needs Java {MIN_JAVA_VERSION} or later, and {found}. Install it, for example with "
            f"`conda install -c conda-forge openjdk={MIN_JAVA_VERSION}`, and set JAVA_HOME to its directory"
        )
    return libraries[0]


@cache
def _start_jvm() -> None:
    jars = [str(jar) for jar in (Path(__file__).parent / "lib").glob("*.jar")]
    if jpype.isJVMStarted():
        for jar in jars:
            jpype.addClassPath(jar)
        return
    user_options = os.environ.get("JAVA_OPTS", "").split()
    collector = (
        [] if any(re.fullmatch(r"-XX:\+Use\w+GC", option) for option in user_options) else ["-XX:+UseParallelGC"]
    )
    jpype.startJVM(
        *JVM_OPTIONS, *collector, *user_options, jvmpath=str(_find_jvm_library()), classpath=jars, interrupt=False
    )
    # JPype's SIGINT handler races with Java calls and can raise RuntimeError, so Python's handler is restored.
    if threading.current_thread() is threading.main_thread() and (handler := signal.getsignal(signal.SIGINT)):
        signal.signal(signal.SIGINT, handler)


@cache
def get_class(name: str) -> JavaObject:
    """Returns a Java class; a name with a leading dot is relative to org.sweepspot."""
    _start_jvm()
    return jpype.JClass("org.sweepspot" + name if name.startswith(".") else name)


@contextmanager
def translate_exceptions() -> Iterator[None]:
    """Raises the Python counterpart of a Java exception, with its message."""
    try:
        yield
    except jpype.JException as error:
        for java_name, python_type in (
            ("java.lang.IllegalArgumentException", ValueError),
            ("java.lang.IndexOutOfBoundsException", ValueError),
            ("java.nio.file.NoSuchFileException", FileNotFoundError),
            ("java.io.IOException", OSError),
            ("java.lang.OutOfMemoryError", MemoryError),
        ):
            if isinstance(error, get_class(java_name)):
                raise python_type(str(error.getMessage())) from None
        raise


def wait_for_solution(task: JavaObject, shows_progress: bool = True) -> JavaObject:
    """Polls a SolveTask, so that Python can handle signals. Any exception, such as Ctrl-C, cancels the solve."""
    start_time, line = time.monotonic(), ""
    try:
        while (solution := task.awaitSolution(POLL_MILLISECONDS)) is None:
            elapsed = time.monotonic() - start_time
            if shows_progress and elapsed >= PROGRESS_DELAY_SECONDS:
                text = f"{elapsed:.0f} s: {task.getImprovements():,} improvements, bound {task.getErrorBound():.2g}"
                line = text.ljust(len(line))
                print(line, end="\r", file=sys.stderr, flush=True)
        return solution
    except BaseException:
        task.cancelSolve()
        raise
    finally:
        if line:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)
