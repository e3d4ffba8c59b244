"""The largest eigenpairs of a normalised overlap matrix N = D^(-1/2)·A·D^(-1/2), and the embedding that they give."""

import numpy as np
from scipy import linalg

from cybridge.pairs import checkpoint

SPARE = 8  # columns of a Krylov block beyond those wanted
BLOCKS = 12  # in a Krylov basis before it restarts
RESTARTS = 5


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Rows scaled to unit length. Rows of zeros stay so."""
    length = np.linalg.norm(matrix, axis=1, keepdims=True)
    return matrix / np.where(length > 0, length, 1)


def embed(vectors: np.ndarray, degree: np.ndarray) -> np.ndarray:
    """Eigenvectors of N but the first, times D^(-1/2), with a degree-weighted mean of 0 and y'Dy = 1."""
    points = vectors[:, 1:] / np.sqrt(degree)[:, None]
    points -= degree @ points / degree.sum()
    return points / np.sqrt(degree @ points**2).clip(1e-150)


def direct_eigenpairs(matrix: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """By LAPACK, descending."""
    values, vectors = linalg.eigh(matrix, subset_by_index=(len(matrix) - count, len(matrix) - 1), check_finite=False)
    return values[::-1], vectors[:, ::-1]


def krylov_eigenpairs(matrix: np.ndarray, count: int, seed: int) -> tuple[np.ndarray, np.ndarray, bool]:
    """Of a large dense `matrix`, descending, and whether they converged.

    Restarted block Lanczos: it reads the matrix a dozen times where ARPACK would read it hundreds of times.
    """
    width = count + SPARE
    blocks = min(BLOCKS, len(matrix) // width - 1)
    basis = np.empty((blocks * width, len(matrix)), matrix.dtype)
    block = _orthonormal(np.random.default_rng(seed).standard_normal((width, len(matrix)), matrix.dtype))
    for _ in range(RESTARTS):
        projected = np.zeros((len(basis), len(basis)))
        for step in range(1, blocks + 1):
            checkpoint()
            known, newest = basis[: step * width], slice((step - 1) * width, step * width)
            basis[newest] = block
            image = block @ matrix
            overlap = image @ known.T
            projected[newest, : len(known)] = overlap
            image -= overlap @ known
            if step == blocks or (step > 2 and step % 2 == 0):
                values, mix = direct_eigenpairs(projected[: len(known), : len(known)], width)
                mix = mix.T.astype(matrix.dtype)
                residuals = np.linalg.norm(mix[:count, newest] @ image, axis=1)
                converged = (residuals <= 3e-6 + 1e-3 * np.minimum(abs(values), 1 - values)[:count]).all()
                if converged or step == blocks:
                    block = mix @ known
                    break
            block = _orthonormal(image)
            block = _orthonormal(block - block @ known.T @ known)
        if converged:
            break
    return values[:count], block[:count].T, bool(converged)


def _orthonormal(rows: np.ndarray) -> np.ndarray:
    return linalg.qr(rows.T, mode="economic", check_finite=False)[0].T
