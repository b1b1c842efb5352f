"""Named binary features as a sparse matrix."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


class FeatureTable:
    """A row for each example, and a column for each of `names`."""

    def __init__(self, names: Sequence[str], starts: NDArray[Any], columns: NDArray[Any]) -> None:
        self.names = names
        ones = np.ones(len(columns), np.float32)
        self.matrix = csr_array((ones, columns, starts), shape=(len(starts) - 1, len(names)))

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]]) -> "FeatureTable":
        """The table of these examples' features."""
        numbers: dict[str, int] = {}
        starts, columns = [0], list[int]()
        for row in rows:
            columns += [numbers.setdefault(name, len(numbers)) for name in row]
            starts.append(len(columns))
        return cls(list(numbers), np.array(starts, np.int32), np.array(columns, np.int32))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    def columns(self, features: Iterable[str]) -> NDArray[np.int32]:
        """The columns of those features that the table has."""
        return np.array([n for f in features if (n := self._numbers.get(f)) is not None], np.int32)

    def row(self, example: int) -> NDArray[np.int32]:
        """The columns of one example's features."""
        return self.matrix.indices[self.matrix.indptr[example] : self.matrix.indptr[example + 1]]

    @cached_property
    def holders(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """`starts` and `rows`: feature `f` is held by `rows[starts[f] : starts[f + 1]]`."""
        by_column = self.matrix.tocsc()
        return by_column.indptr.astype(np.int32), by_column.indices.astype(np.int32)

    def take(self, rows: NDArray[np.int64]) -> "FeatureTable":
        """These examples, in this order, with the same columns."""
        part = self.matrix[rows]
        return FeatureTable(self.names, part.indptr, part.indices)

    def joined(self, more: "FeatureTable") -> "FeatureTable":
        """These examples and then `more`. Our columns keep their numbers."""
        numbers = dict(self._numbers)
        theirs = np.array([numbers.setdefault(name, len(numbers)) for name in more.names], np.int32)
        starts = np.concatenate([self.matrix.indptr, more.matrix.indptr[1:] + self.matrix.nnz])
        columns = np.concatenate([self.matrix.indices, theirs[more.matrix.indices]])
        return FeatureTable(list(numbers), starts, columns)

    def arrays(self, prefix: str) -> dict[str, NDArray[Any]]:
        """The table as arrays to save."""
        return {
            f"{prefix}names": pack_strings(self.names),
            f"{prefix}starts": self.matrix.indptr,
            f"{prefix}columns": self.matrix.indices,
        }

    @classmethod
    def restored(cls, arrays: Mapping[str, NDArray[Any]], prefix: str) -> "FeatureTable":
        """The table that `arrays` saved. Compiled loops trust its indices, so they are checked."""
        names = unpack_strings(arrays[f"{prefix}names"])
        table = cls(names, arrays[f"{prefix}starts"], arrays[f"{prefix}columns"])
        table.matrix.check_format(full_check=True)
        return table


def pack_strings(strings: Sequence[str]) -> NDArray[np.uint8]:
    """Strings as an array of bytes."""
    return np.frombuffer(json.dumps(list(strings)).encode(), np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    """The strings that `pack_strings` took."""
    return list(json.loads(packed.tobytes()))
