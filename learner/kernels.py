"""Compiled loops, for the places where a profile shows that NumPy is too slow."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

P = ParamSpec("P")
T = TypeVar("T")
Part = TypeVar("Part")

THREADS: int = numba.config.NUMBA_NUM_THREADS
# Sums may be reordered, so that they use vector instructions.
_compile = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})


def kernel(function: Callable[P, T]) -> Callable[P, T]:
    return cast("Callable[P, T]", _compile(function))


def _prefetch(_typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        number, address = ir.IntType(32), ir.IntType(8).as_pointer()
        item = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        kind = ir.FunctionType(ir.VoidType(), [address, number, number, number])
        call = builder.module.declare_intrinsic("llvm.prefetch", [address], kind)
        builder.call(call, [builder.bitcast(item, address), number(0), number(3), number(1)])  # read, keep, data

    return numba.void(array, index), generate


prefetch: Callable[[NDArray[Any], int], None] = intrinsic(_prefetch)
"""In a kernel: starts to load an item of a contiguous array. An index past either end does no harm."""


def in_threads(work: Callable[[Part], T], parts: Iterable[Part]) -> list[T]:
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, parts))
