"""The decorators that compile the game's procedures.

Their cache is keyed on every source under a folder named `compiled`, and on all that those import from the package.

Left alone, numba also optimises each function and makes machine code of it, and then does both again inside each of
its callers. So a procedure that another calls is only translated, and the one that Python calls is optimised whole.
"""

import gc
import sys
from collections.abc import Callable
from functools import cache
from inspect import getfile
from pathlib import Path
from typing import Any, TypeVar

from numba import config, njit, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.extending import typeof_impl

from ...engine.code_cache import CodeCache
from ...engine.records import Code, CodeType

F = TypeVar("F", bound=Callable[..., Any])


typeof_impl.register(CodeType)(lambda codes, _: types.Module(codes))
typeof_impl.register(Code)(lambda *_: types.int64)


@cache
def compiled_sources(package: str) -> frozenset[Path]:
    root = Path(getfile(sys.modules[package])).parent
    return frozenset({Path(__file__), *root.glob("**/compiled/**/*.py")})


@cache
def say_so() -> None:
    print("Compiling for this computer. It takes up to a minute, and only the first time.", file=sys.stderr)


class Translation(JITCodeLibrary):  # type: ignore[misc]
    """Code for callers to take in, of which no machine code is made here."""

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        for module, linkage in ((self._shared_module, "linkonce_odr"), (self._final_module, "available_externally")):
            for function in module.functions:
                if not function.is_declaration:
                    function.linkage = linkage


class Translator(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        say_so()
        self.state.library = Translation(self.state.targetctx.codegen(), "procedure")
        return super().define_pipelines()


class Program(JITCodeLibrary):  # type: ignore[misc]
    """A procedure with all that it calls. Those are private, so the parts of arrays that go unused are not passed.

    Were they only internal, the loader would know their names, and give them to other code that passes every part.
    """

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "private"
        super()._optimize_final_module()


class Linker(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = Program(self.state.targetctx.codegen(), "program")
        self.state.library.enable_object_caching()
        return super().define_pipelines()


class Procedure(CPUDispatcher):  # type: ignore[misc]
    """What Python calls. Compiled code that names it gets its `_numba_type_`, which is its translation."""

    _numba_type_: Any = None

    def compile(self, sig: Any) -> Any:
        """Compiling makes millions of objects, which the collector would otherwise search again and again."""
        collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile(sig)
        finally:
            if collecting:
                gc.enable()


def widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind != types.uint64 else kind


def compile_with(function: F, **options: Any) -> F:
    if config.DISABLE_JIT:
        return function
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
    inner = njit(no_cpython_wrapper=True, pipeline_class=Translator, **options)(function)
    # Left alone, numba compiles a function again for each constant, and each width of integer, that it is given.
    template = inner.get_call_template
    inner.get_call_template = lambda given, named: template(tuple(map(widened, given)), named)
    outer = Procedure(function, targetoptions={"nopython": True, **options}, pipeline_class=Linker)
    outer._numba_type_, outer.inner = types.Dispatcher(inner), inner  # a type holds its function only weakly
    package = function.__module__.partition(".")[0]
    outer._cache = CodeCache(function, compiled_sources(package))
    return outer


def compiled(function: F) -> F:
    """Compile a function that makes no array. It then counts no references, which would cost more than its dice."""
    return compile_with(function, _nrt=False)


def inlined(function: F) -> F:
    """Compile a function of a few instructions, which a call would cost more than."""
    return compile_with(function, _nrt=False, forceinline=True)
