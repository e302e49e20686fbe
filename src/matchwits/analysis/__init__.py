"""How long learning will take, and which way of learning is better."""

from matchwits.analysis._band import band
from matchwits.analysis._forecast import forecast
from matchwits.analysis._lesson import LessonPlan, Suggestion, lesson_plan
from matchwits.analysis._result import Forecast

__all__ = ["Forecast", "LessonPlan", "Suggestion", "band", "forecast", "lesson_plan"]
