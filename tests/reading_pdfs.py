"""Reads words, and lines in millimetres, out of a PDF."""

import io

from pypdf import PdfReader, Transformation

MM = 72 / 25.4


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def words_on(page):
    return " ".join(page.extract_text().split())


def words_in(pdf):
    return " ".join(map(words_on, pages_of(pdf)))


def strokes(page):
    """(left, bottom, width, height) of each stroked path, as it lands on the paper."""
    found, corners, saved, now = [], [], [], Transformation()
    for numbers, operator in page.get_contents().operations:
        if operator == b"q":
            saved.append(now)
        elif operator == b"Q":
            now = saved.pop()
        elif operator == b"cm":
            now = Transformation(tuple(map(float, numbers))).transform(now)
        elif operator in (b"m", b"l"):
            corners.append(now.apply_on(list(map(float, numbers))))
        elif operator == b"re":
            x, y, wide, tall = map(float, numbers)
            corners += [now.apply_on([x, y]), now.apply_on([x + wide, y + tall])]
        elif operator in (b"S", b"B", b"f", b"f*", b"n"):
            if corners and operator in (b"S", b"B"):
                xs, ys = ([corner[axis] / MM for corner in corners] for axis in (0, 1))
                found.append((min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
            corners = []
    return found


def sized(page, width, height):
    return [s for s in strokes(page) if abs(s[2] - width) < 0.05 and abs(s[3] - height) < 0.05]
