"""The decorators that compile the game's procedures.

Each procedure has two compilers. Called from Python, it is a whole program, which is cached. Called from another
procedure, it is only translated, to be linked into that one's program: see `linking`.

The cache is keyed on every source under a folder named `compiled`, and on all that those import from the package.
"""

import sys
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from functools import cache
from inspect import getfile, iscode
from pathlib import Path
from typing import Any, TypeVar

from numba import config, njit, types
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.core.untyped_passes import InlineClosureLikes
from numba.extending import typeof_impl

from ...engine.code_cache import CodeCache
from ...engine.records import Code, CodeType
from ...support.progress import progress, watchdog
from .linking import Program, Translation
from .shortcuts import shortcuts

F = TypeVar("F", bound=Callable[..., Any])

TRANSLATING = 0.7  # the share of a compile's time that passes before the program is linked

procedures: list["Procedure"] = []
report_progress = ContextVar[Callable[[float], None]]("report_progress", default=lambda done: None)

typeof_impl.register(CodeType)(lambda codes, _: types.Module(codes))
typeof_impl.register(Code)(lambda *_: types.int64)


@cache
def compiled_sources(package: str) -> frozenset[Path]:
    root = Path(getfile(sys.modules[package])).parent
    return frozenset({Path(__file__), *root.glob("**/compiled/**/*.py")})


@cache
def say_so() -> None:
    print("Compiling for this computer. It takes a few minutes, and only the first time.", file=sys.stderr)


class Translator(Compiler):  # type: ignore[misc]
    """The compiler of a procedure that another calls."""

    def define_pipelines(self) -> Any:
        translated = sum(1 for procedure in procedures if procedure.translator.overloads)
        report_progress.get()(TRANSLATING * translated / len(procedures))
        self.state.library = Translation(self.state.targetctx.codegen(), "procedure")
        (pipeline,) = super().define_pipelines()
        has_closures = any(map(iscode, self.state.func_id.code.co_consts))
        if not has_closures:  # the search for them is slow
            pipeline.passes = [(step, about) for step, about in pipeline.passes if step is not InlineClosureLikes]
        return [pipeline]


class Linker(Compiler):  # type: ignore[misc]
    """The compiler of a procedure that Python calls."""

    def compile_extra(self, function: Any) -> Any:
        return copy_context().run(self.compile_with_progress, function)

    def compile_with_progress(self, function: Any) -> Any:
        say_so()
        watchdog.set(lambda: None)  # a compile that a limit on time cut short would start over, and never be done
        with progress("Compiling") as report, shortcuts():
            report_progress.set(report)
            return super().compile_extra(function)

    def define_pipelines(self) -> Any:
        self.state.library = Program(self.state.targetctx.codegen(), "program")
        self.state.library.enable_object_caching()
        return super().define_pipelines()


def widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    if isinstance(kind, types.Integer) and kind != types.uint64:
        return types.int64
    return kind


def translator_of(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    """Left alone, numba compiles a function again for each constant, and each width of integer, that it is given."""
    translator = njit(no_cpython_wrapper=True, pipeline_class=Translator, **options)(function)
    usual_template = translator.get_call_template
    translator.get_call_template = lambda given, named: usual_template(tuple(map(widened, given)), named)
    return translator


class Procedure(CPUDispatcher):  # type: ignore[misc]
    """What Python calls. Compiled code that names it gets its `_numba_type_`, which is its translator."""

    _numba_type_: Any = None

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        super().__init__(function, targetoptions={"nopython": True, **options}, pipeline_class=Linker)
        self.translator = translator_of(function, options)
        self._numba_type_ = types.Dispatcher(self.translator)
        package = function.__module__.partition(".")[0]
        self._cache = CodeCache(function, compiled_sources(package))
        procedures.append(self)


def compile_with(function: F, **options: Any) -> F:
    if config.DISABLE_JIT:
        return function
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
    return Procedure(function, options)


def compiled(function: F) -> F:
    """Compile a function that makes no array. It then counts no references, which would cost more than its dice."""
    # Left unsaid, `forceinline` is inherited from an inlined caller, and whole programs are pasted into each other.
    return compile_with(function, _nrt=False, forceinline=False)


def inlined(function: F) -> F:
    """Compile a function of a few instructions, which a call would cost more than."""
    return compile_with(function, _nrt=False, forceinline=True)
