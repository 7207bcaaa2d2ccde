"""An order in which alike answers are next to each other."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage

from autograder.base.accents import unaccented

_VOCABULARY = 2000
_STEM = 6  # letters: «estandarizar» and «estandarizaría» are one word


def alike_order(texts: Sequence[str]) -> list[int]:
    """Positions in `texts`, as the leaves of a tree of their TF-IDF vectors."""
    if len(texts) < 3:
        return list(range(len(texts)))
    bags = [set(_stems(text)) for text in texts]
    common = Counter(stem for bag in bags for stem in sorted(bag)).most_common(_VOCABULARY)
    column = {stem: index for index, (stem, _) in enumerate(common)}
    vectors = np.zeros((len(texts), len(common)))
    for vector, bag in zip(vectors, bags, strict=True):
        vector[[column[stem] for stem in bag if stem in column]] = 1
    vectors *= np.log((1 + len(texts)) / np.array([count for _, count in common]))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12
    distances = (1 - vectors @ vectors.T)[np.triu_indices(len(texts), 1)]
    return leaves_list(linkage(distances.clip(0), "average")).tolist()


def _stems(text: str) -> list[str]:
    return [word[:_STEM] for word in re.findall(r"\w+", unaccented(text))]
