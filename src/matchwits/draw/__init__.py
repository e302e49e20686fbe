"""SVG boards, boxes and charts, shared by the page, the printed kit and notebooks."""

from matchwits.draw._boards import board
from matchwits.draw._picture import picture
from matchwits.draw._score import score_chart
from matchwits.draw._svg import Svg

__all__ = ["Svg", "board", "picture", "score_chart"]
