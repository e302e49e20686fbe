"""SVG boards, boxes and charts, shared by the page, the printed kit and notebooks."""

from matchwits.draw._picture import picture
from matchwits.draw.boards import board
from matchwits.draw.score import score_chart
from matchwits.scenes.svg import Svg

__all__ = ["Svg", "board", "picture", "score_chart"]
