"""Edit-distance alignment of many pairs at once.

The tie rule is fixed (from the end: match or substitution, then deletion, then insertion) because it moves F1 by up to
half a point. No library promises that order, so the table is filled here, for pairs of like length side by side.
"""

import math

import numpy as np

from reportgen.kinds.speech.tokens import Sequences
from reportgen.model.categorical import Array

_CELLS_IN_MEMORY = 1 << 24


def align(reference: Sequences, other: Sequences) -> Array:
    """For each token of the references, its partner's position in `other.values`, or -1 where it was deleted."""
    partners = np.full(len(reference.values), -1, np.int64)
    sizes = np.maximum(reference.lengths, other.lengths)
    pending = np.flatnonzero(np.minimum(reference.lengths, other.lengths))
    # The pairs of a band differ in length by at most 15%, so little work goes into padding.
    bands = np.ceil(np.log(sizes[pending]) / math.log(1.15))
    for band in np.unique(bands):
        pairs = pending[bands == band]
        longest = int(sizes[pairs].max()) + 1
        rows_held = longest if longest**2 * 16 <= _CELLS_IN_MEMORY else 2 * math.isqrt(longest)
        step = max(1, _CELLS_IN_MEMORY // (longest * rows_held))
        for start in range(0, len(pairs), step):
            _align_batch(reference, other, pairs[start : start + step], partners)
    return partners


def _padded(sequences: Sequences, pairs: Array) -> Array:
    """The sequences of these pairs as the columns of a matrix. What stands below a sequence's end is never read."""
    positions = sequences.starts[pairs] + np.arange(sequences.lengths[pairs].max())[:, None]
    return np.take(sequences.values, positions, mode="clip")


def _align_batch(reference: Sequences, other: Sequences, pairs: Array, partners: Array) -> None:
    """Align these pairs side by side, and write their part of `partners`."""
    down, across = _padded(reference, pairs), _padded(other, pairs)
    # A long table is kept only at checkpoints and filled again a block at a time, so memory is not quadratic.
    block = max(math.isqrt(len(down)), _CELLS_IN_MEMORY // across.size)
    tops = range(0, len(down), block)
    checkpoints = [np.zeros((len(across) + 1, len(pairs)), np.int16 if len(down) + len(across) < 32000 else np.int32)]
    for top in tops[:-1]:
        checkpoints.append(_fill(checkpoints[-1], down[top : top + block], across)[-1].copy())

    # Each pair is traced back from its last cell (i, j). It is live until it leaves the block.
    i, j = reference.lengths[pairs].copy(), other.lengths[pairs].copy()
    for top in reversed(tops):
        table = _fill(checkpoints.pop(), down[top : top + block], across[: j.max()])
        live = np.flatnonzero((i > top) & (j > 0))
        while len(live):
            row, column = i[live], j[live]
            here = table[row - top, column, live]
            same = down[row - 1, live] == across[column - 1, live]
            diagonal = here == table[row - top - 1, column - 1, live] - same
            deletion = ~diagonal & (here == table[row - top - 1, column, live] + 1)
            paired = pairs[live[diagonal]]
            partners[reference.starts[paired] + row[diagonal] - 1] = other.starts[paired] + column[diagonal] - 1
            i[live] -= diagonal | deletion
            j[live] -= ~deletion
            live = live[(i[live] > top) & (j[live] > 0)]


def _fill(first_row: Array, down: Array, across: Array) -> Array:
    """The edit-distance table from `first_row` down, by row, column and pair.

    A cell holds the distance minus its column's number. An insertion is then free, so a row is a running minimum.
    """
    table = np.empty((len(down) + 1, len(across) + 1, across.shape[1]), first_row.dtype)
    table[0] = first_row[: len(across) + 1]
    for above, row, token in zip(table, table[1:], down, strict=False):
        np.add(above, 1, out=row)
        np.minimum(row[1:], above[:-1] - (across == token), out=row[1:])
        if row.shape[1] < 200:
            np.minimum.accumulate(row, axis=0, out=row)
        else:  # many pairs side by side: a step per column is several times quicker
            for left, cell in zip(row, row[1:], strict=False):  # noqa: RUF007
                np.minimum(left, cell, out=cell)
    return table
