"""Passing a named tuple by its address.

numba passes a tuple as all of its parts, and an array has seven. The rules and a battle's records come to some fifty
values, which every call would copy: that nearly doubles the time to compile, and slows the battles too.
"""

from typing import Any, TypeVar

from numba import config, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model

T = TypeVar("T")


class Address(types.Type):  # type: ignore[misc]
    """The type of a named tuple's address. A named tuple inside it is kept by its address too."""

    def __init__(self, target: Any) -> None:
        self.fields = target.fields
        self.parts = [Address(part) if isinstance(part, types.BaseNamedTuple) else part for part in target.types]
        super().__init__(f"Address({target.name})")


@register_model(Address)
class AddressModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, address: Address) -> None:
        super().__init__(manager, address, manager.lookup(types.Tuple(address.parts)).get_value_type().as_pointer())


@infer_getattr
class AddressFields(AttributeTemplate):  # type: ignore[misc]
    key = Address

    def generic_resolve(self, address: Address, name: str) -> Any:
        return address.parts[address.fields.index(name)] if name in address.fields else None


@lower_getattr_generic(Address)  # type: ignore[untyped-decorator]
def read_field(context: Any, builder: Any, address: Address, pointer: Any, name: str) -> Any:
    return builder.load(cgutils.gep_inbounds(builder, pointer, 0, address.fields.index(name)))


def put_on_stack(context: Any, builder: Any, address: Address, value: Any) -> Any:
    parts = cgutils.unpack_tuple(builder, value)
    for place, kind in enumerate(address.parts):
        if isinstance(kind, Address):
            parts[place] = put_on_stack(context, builder, kind, parts[place])
    return cgutils.alloca_once_value(builder, context.make_tuple(builder, types.Tuple(address.parts), parts))


def typed_by_address(typing_context: Any, whole: Any) -> Any:
    address = Address(whole)
    return address(whole), lambda context, builder, _, values: put_on_stack(context, builder, address, values[0])


def by_address(whole: T) -> T:
    """The same tuple, to pass to other procedures. It lasts until the procedure that calls this returns."""
    return whole


if not config.DISABLE_JIT:
    by_address = intrinsic(typed_by_address)
