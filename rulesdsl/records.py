"""Named tuples that are told apart by their class.

The syntax tree and the linked program are named tuples, since seventy dataclasses would take longer
to define than a play takes from the command line. But tuples with equal items are equal, whatever
their class, so that `Constant(0)` would pass for `Local(0)`.
"""

from __future__ import annotations

# `new_record(Rolled, (throw, face))` is `Rolled(throw, face)` in a third of the time. It is for
# records that are made in bulk: those of every play, and the nodes of a stored tree.
new_record = tuple.__new__


def _equal(record: tuple[object, ...], other: object) -> bool:
    return type(record) is type(other) and tuple.__eq__(record, other)


def _unequal(record: tuple[object, ...], other: object) -> bool:
    return not _equal(record, other)


def equal_only_to_their_own_class(*classes: type) -> None:
    for each in classes:
        for name, method in (("__eq__", _equal), ("__ne__", _unequal)):
            setattr(each, name, method)
