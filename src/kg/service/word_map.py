"""The commonest terms of the word space, laid out in the plane so that neighbours stay near each other."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kg.folder import Folder, space_file
from ontoloom.extractors.spaces.space import Space

Matrix = NDArray[np.float64]

_MOST_TERMS, _NEIGHBOURS = 400, 8
_PERPLEXITY, _STEPS, _EXAGGERATED_STEPS = 12, 500, 120


@dataclass(frozen=True)
class Placed:
    word: str
    x: float
    y: float
    """Both from 0 to 1."""
    neighbours: list[tuple[str, float]]
    """The most similar of the map's other words, with their similarity in the space itself."""


def lay_out(project: Path, language: str, words: tuple[str, ...]) -> list[Placed]:
    """The first of `words` that the space has."""
    return Folder(project).read(lambda snapshot: _laid_out(snapshot / space_file(language), words))


@lru_cache(maxsize=4)
def _laid_out(file: Path, words: tuple[str, ...]) -> list[Placed]:
    if not file.exists():
        file.parent.stat()  # If a build has replaced the snapshot, this has it read again.
        return []
    space = Space.load(file)
    known = set(space.words)
    chosen = [word for word in words if word in known][:_MOST_TERMS]
    if len(chosen) < 3:
        return []
    numbers = [space.number(word) for word in chosen]
    lengths = space.rows.lengths[numbers].clip(1e-9)
    dots = np.array([space.rows.dot(space.rows.row(number))[numbers] for number in numbers], np.float64)
    cosines = dots / np.outer(lengths, lengths)
    points = t_sne(2 - 2 * cosines)
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9)
    np.fill_diagonal(cosines, 0)
    nearest = np.argsort(-cosines, axis=1, kind="stable")[:, :_NEIGHBOURS]
    return [
        Placed(word, x, y, [(chosen[other], round(float(row[other]), 2)) for other in others if row[other] > 0])
        for word, (x, y), row, others in zip(chosen, points.round(4).tolist(), cosines, nearest, strict=True)
    ]


def t_sne(squared_distances: Matrix) -> Matrix:
    """Exact t-SNE (van der Maaten and Hinton 2008). It starts from classical scaling, so nothing in it is random."""
    count, wanted = len(squared_distances), _affinities(squared_distances)
    centring = np.eye(count) - 1 / count
    points = np.linalg.eigh(-centring @ squared_distances @ centring)[1][:, :-3:-1] * 1e-3
    velocity = np.zeros_like(points)
    for step in range(_STEPS):
        exaggeration, momentum = (8, 0.5) if step < _EXAGGERATED_STEPS else (1, 0.85)
        squares = (points**2).sum(axis=1)
        kernel = 1 / (1 + squares[:, None] + squares - 2 * points @ points.T)
        np.fill_diagonal(kernel, 0)
        forces = (exaggeration * wanted - kernel / kernel.sum()) * kernel
        gradient = forces.sum(axis=1)[:, None] * points - forces @ points
        velocity = momentum * velocity - count / exaggeration * gradient
        points = points + velocity
    return np.asarray(points)


def _affinities(squared_distances: Matrix) -> Matrix:
    """Each point's Gaussian is as wide as gives it the same perplexity, which bisection finds."""
    count = len(squared_distances)
    distances = squared_distances + np.diag(np.full(count, 1e6))
    distances -= distances.min(axis=1, keepdims=True)
    low, high = np.full((count, 1), -3.0), np.full((count, 1), 10.0)  # bounds on the logarithm of the precision
    for _ in range(25):
        middle = (low + high) / 2
        shares = np.exp(-distances * np.exp(middle))
        shares /= shares.sum(axis=1, keepdims=True)
        entropy = -(shares * np.log(shares.clip(1e-12))).sum(axis=1, keepdims=True)
        is_too_wide = entropy > np.log(min(_PERPLEXITY, count / 2))
        low, high = np.where(is_too_wide, middle, low), np.where(is_too_wide, high, middle)
    return np.asarray((shares + shares.T) / (2 * count))
