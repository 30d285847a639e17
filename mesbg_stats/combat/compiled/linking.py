"""How many small procedures become one program.

Left alone, numba links each function with all that it calls, optimises it and makes machine code of it, and then does
all that again inside each of its callers. Here a procedure that another calls is only translated, by itself. The one
that Python calls is linked with them all, once, and optimised whole.
"""

from functools import cache
from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary


class Library(JITCodeLibrary):  # type: ignore[misc]
    """The code of one procedure. It lists the procedures that it needs, each after those that that one calls."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.needed: dict[Translation, None] = {}

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, Translation):
            self.needed.update(library.needed)
            self.needed[library] = None
        else:
            super().add_linking_library(library)

    def link_needed_into(self, module: Any) -> None:
        """Callers come first, since the linker leaves out a function that nothing calls yet."""
        for translation in reversed(self.needed):
            module.link_in(translation.own_code, preserve=True)


def set_linkage(module: Any, linkage: str) -> None:
    for function in module.functions:
        if not function.is_declaration:
            function.linkage = linkage


class Translation(Library):
    """Code for callers to take in, of which no machine code is made here."""

    def _optimize_final_module(self) -> None:
        self.own_code = self._final_module.clone()
        set_linkage(self.own_code, "linkonce_odr")
        set_linkage(self._final_module, "available_externally")

    def _get_module_for_linking(self) -> Any:
        """All of its code, for a caller that numba compiles in its usual way."""
        module = self.own_code.clone()
        self.link_needed_into(module)
        return module


@cache
def inline_boldly() -> None:
    """Have LLVM paste larger procedures into their callers than it would. Battles are then a tenth faster.

    LLVM has only the one setting for the whole process. It changes no result.
    """
    llvm.set_option("mesbg", "-inline-threshold=700")


class Program(Library):
    """A procedure with all that it calls. Those are private, so the parts of arrays that go unused are not passed.

    Were they only internal, the loader would know their names, and give them to other code that passes every part.
    """

    def _optimize_final_module(self) -> None:
        self.link_needed_into(self._final_module)
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "private"
        inline_boldly()
        super()._optimize_final_module()
