"""Fitting what `yaml_file` read to a declared shape. Text becomes a number only where the shape wants one."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec import inspect

Shape = TypeVar("Shape")
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_type_info = functools.cache(inspect.type_info)


def fitted(value: object, shape: type[Shape]) -> Shape:
    """Raises msgspec.ValidationError if it does not fit."""
    return msgspec.convert(_parsed(value, _type_info(shape)), shape)  # type: ignore[arg-type]


def _parsed(value: object, wanted: inspect.Type) -> object:
    options = wanted.types if isinstance(wanted, inspect.UnionType) else (wanted,)
    if isinstance(value, str):
        return _scalar(value, options)
    for option in options:
        if isinstance(value, dict) and isinstance(option, inspect.StructType):
            fields = {field.name: field.type for field in option.fields}
            return {key: _parsed(inner, fields[key]) if key in fields else inner for key, inner in value.items()}
        if isinstance(value, dict) and isinstance(option, inspect.DictType):
            return {key: _parsed(inner, option.value_type) for key, inner in value.items()}
        if isinstance(value, list) and isinstance(option, inspect.TupleType) and len(value) == len(option.item_types):
            return list(map(_parsed, value, option.item_types))
    return value


def _scalar(text: str, options: Sequence[inspect.Type]) -> object:
    for option in options:
        if isinstance(option, inspect.BoolType) and text.lower() in TRUTHS:
            return TRUTHS[text.lower()]
        with contextlib.suppress(ValueError):
            if isinstance(option, inspect.IntType):
                return int(text)
            if isinstance(option, inspect.FloatType):
                return number_from(text)
    return text


def number_from(text: str) -> float:
    """A decimal number or infinity, as YAML or a person spells it. Raises ValueError."""
    if math.isnan(number := float(text.lower().replace(".inf", "inf"))):
        raise ValueError(text)
    return number
