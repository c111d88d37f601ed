"""Dataclasses to JSON and back.

Anything the referee stores is made of dataclasses, lists, tuples, dicts with text keys, enums, literals and scalars.
Sets are refused, because their order differs between processes and a replay would too.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

JsonObject = dict[str, Any]
T = TypeVar("T")
_Reader = Callable[[Any], Any]
_SCALARS = (str, int, bool, float, NoneType)


class ShapeError(ValueError):
    """Stored data does not have the shape of the class it should fill."""


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ShapeError(complaint)


def require_known(what: str, names: Iterable[str | None], known: Container[str]) -> None:
    """Every name that is given must be among the known ones."""
    for name in names:
        require(name is None or name in known, f"there is no {what} {str(name)[:40]!r}")


def to_plain(value: object) -> Any:
    """A copy of `value` that `json.dumps` accepts."""
    if type(value) in _SCALARS:
        return value
    if (names := _field_names(type(value))) is not None:  # type: ignore[arg-type]
        return {name: to_plain(getattr(value, name)) for name in names}
    if isinstance(value, (list, tuple)):
        return [to_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: to_plain(item) for key, item in value.items()}
    if isinstance(value, Enum):
        return value.value
    raise TypeError(f"{type(value).__name__} is not plain data")


def from_plain(shape: type[T], data: object) -> T:
    """Rebuild what `to_plain` wrote. A field that is absent takes its default; anything else amiss is a ShapeError."""
    built: T = _reader(shape)(data)  # type: ignore[arg-type]
    return built


@cache
def _field_names(shape: type) -> tuple[str, ...] | None:
    return tuple(field.name for field in fields(shape)) if is_dataclass(shape) else None


def _expect(data: Any, *kinds: type) -> Any:
    if type(data) not in kinds:
        raise ShapeError(f"expected {kinds[0].__name__}, found {type(data).__name__}")
    return data


def _one_of(allowed: dict[Any, Any]) -> _Reader:
    def read(data: Any) -> Any:
        if _expect(data, *_SCALARS) not in allowed:
            raise ShapeError(f"{data!r} is not one of {list(allowed)}")
        return allowed[data]

    return read


def _union(members: tuple[Any, ...]) -> _Reader:
    def read(data: Any) -> Any:
        problems = []
        for member in members:
            try:
                return _reader(member)(data)
            except ShapeError as problem:
                problems.append(problem)
        raise problems[0]

    return read


def _record(shape: type) -> _Reader:
    hints = get_type_hints(shape)

    def read(data: Any) -> Any:
        try:
            return shape(**{name: _reader(hints[name])(item) for name, item in _expect(data, dict).items()})
        except (KeyError, TypeError) as problem:
            raise ShapeError(f"not a {shape.__name__}: {problem}") from problem

    return read


def _container(origin: Any, arguments: tuple[Any, ...]) -> _Reader:
    if origin in (dict, Mapping):
        value = _reader(arguments[1])
        return lambda data: {key: value(item) for key, item in _expect(data, dict).items()}
    if origin is list or (origin is tuple and arguments[-1] is ...):
        item = _reader(arguments[0])
        return lambda data: origin(map(item, _expect(data, list)))
    if origin is not tuple:
        raise TypeError(f"{origin} is not plain data")

    def read_fixed(data: Any) -> Any:
        if len(_expect(data, list)) != len(arguments):
            raise ShapeError(f"expected {len(arguments)} items, found {len(data)}")
        return tuple(_reader(shape)(item) for shape, item in zip(arguments, data, strict=True))

    return read_fixed


@cache
def _reader(shape: Any) -> _Reader:
    origin, arguments = get_origin(shape), get_args(shape)
    if shape is Any:
        return to_plain
    if shape is float:
        return lambda data: _expect(data, float, int)
    if shape in _SCALARS:
        return lambda data: _expect(data, shape)
    if origin is Literal:
        return _one_of({value: value for value in arguments})
    if origin in (Union, UnionType):
        return _union(arguments)
    if origin is not None:
        return _container(origin, arguments)
    if issubclass(shape, Enum):
        return _one_of({member.value: member for member in shape})
    if _field_names(shape) is None:
        raise TypeError(f"{shape.__name__} is not plain data")
    return _record(shape)
