"""Giving a student's result the form of the reference's, before any check sees it.

A list stands for an array and an int for a float. A check written against the reference then
works for every right answer, and broadcasting never hides a wrong shape.
"""

from typing import Any

import numpy as np

from grader.authoring.compare import (
    Mismatch,
    as_array,
    as_complex,
    describe_shape,
    item_name,
    sequence_difference,
    wrong_shape,
    wrong_type,
)


def conform(value: Any, model: Any, any_length: bool, what: str = "the result") -> Any:
    kind = type(model)
    if kind is type(value) and (
        kind is float
        or (kind is np.ndarray and (value.shape, value.dtype) == (model.shape, model.dtype))
    ):
        return value
    if kind in (float, int, bool, complex, np.ndarray):
        array = _array(value, np.asarray(model), any_length, what)
        return array if kind is np.ndarray else array.item()
    if kind is list:
        if reason := sequence_difference(value, None if any_length else len(model), what):
            raise Mismatch(reason)
        models = [*model, *(model[-1:] or [None]) * (len(value) - len(model))]
        return [
            conform(item, like, any_length, item_name(n, what))
            for n, (item, like) in enumerate(zip(value, models))
        ]
    if kind is dict:
        if not isinstance(value, dict):
            raise Mismatch(wrong_type(what, value, "a dict"))
        return {
            key: conform(item, model.get(key), any_length, f"{what}[{key!r}]")
            for key, item in value.items()
        }
    return value


def _array(value: Any, model: np.ndarray, any_length: bool, what: str) -> np.ndarray:
    array = as_complex(value) if model.dtype.kind == "c" else as_array(value)
    if array is None:
        truth = model.dtype.kind == "b" and not model.ndim
        raise Mismatch(
            wrong_type(what, value, "True or False" if truth else describe_shape(model.shape))
        )
    if array.size == model.size == 0:
        return model.copy()  # An empty list cannot show its other dimensions.
    if array.ndim != model.ndim or not (any_length or array.shape == model.shape):
        raise Mismatch(wrong_shape(what, array.shape, model.shape))
    if model.dtype.kind == "O":  # An integer beyond 64 bits.
        return np.asarray(value)
    with np.errstate(all="ignore"):
        converted = array.astype(model.dtype)
    return converted if model.dtype.kind == "f" or (converted == array).all() else array
