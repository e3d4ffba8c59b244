"""Reading back what a figure draws."""

import numpy as np

from cybridge.report.plots.marks import Texts


def marks(sheet, role):
    return [mark for axes in sheet.axes for mark in axes.marks if mark.role == role]


def points(sheet, role):
    return np.sort(np.concatenate([mark.points.ravel() for mark in marks(sheet, role)]))


def texts(sheet):
    every = [*sheet.marks, *(mark for axes in sheet.axes for mark in axes.marks)]
    return [text.replace("\n", " ") for mark in every if isinstance(mark, Texts) for text in mark.texts]


def words(sheet):
    return " ".join(texts(sheet))


def cells(axes):
    """The colour at each row and column."""
    found = np.full((round(axes.y.limits[0] + 0.5), round(axes.x.limits[1] + 0.5)), "", object)
    for mark in axes.marks:
        for box in mark.points if mark.role == "cells" else ():
            found[round(box.imag.mean()), round(box.real.min() + 0.5) : round(box.real.max() + 0.5)] = mark.colour
    return found
