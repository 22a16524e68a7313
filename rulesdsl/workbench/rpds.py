"""What jsonschema uses of the `rpds` library, in plain Python. A site has it under that name.

The library is compiled, and PyPI has no build of it for a browser. Its collections share their
parts; these are copied at each change, which for a few schemas costs nothing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class HashTrieMap(Mapping[K, V]):
    def __init__(self, pairs: Any = (), **more: V) -> None:
        self._pairs: dict[Any, V] = dict(pairs, **more)

    @classmethod
    def convert(cls, pairs: Any) -> HashTrieMap[K, V]:
        return pairs if isinstance(pairs, cls) else cls(pairs)

    def __getitem__(self, key: K) -> V:
        return self._pairs[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __hash__(self) -> int:
        return hash(frozenset(self._pairs))

    def insert(self, key: K, value: V) -> HashTrieMap[K, V]:
        return self.update({key: value})

    def update(self, *others: Any) -> HashTrieMap[K, V]:
        pairs = self._pairs.copy()
        for other in others:
            pairs.update(other)
        return HashTrieMap(pairs)

    def remove(self, key: K) -> HashTrieMap[K, V]:
        pairs = self._pairs.copy()
        del pairs[key]
        return HashTrieMap(pairs)


class HashTrieSet(frozenset[K]):
    def insert(self, item: K) -> HashTrieSet[K]:
        return self.update([item])

    def update(self, *others: Iterable[K]) -> HashTrieSet[K]:
        return HashTrieSet(self.union(*others))

    def discard(self, item: K) -> HashTrieSet[K]:
        return HashTrieSet(self - {item})


class List(tuple[K, ...]):
    def push_front(self, item: K) -> List[K]:
        return List((item, *self))
