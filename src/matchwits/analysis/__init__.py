"""How long learning will take, and which way of learning is better."""

from matchwits.analysis._band import band
from matchwits.analysis.experiments import experiment, sweep
from matchwits.analysis.forecasts import forecast
from matchwits.analysis.lesson import LessonPlan, Suggestion, lesson_plan
from matchwits.analysis.result import Forecast
from matchwits.analysis.summary import Experiment, Point

__all__ = [
    "Experiment",
    "Forecast",
    "LessonPlan",
    "Point",
    "Suggestion",
    "band",
    "experiment",
    "forecast",
    "lesson_plan",
    "sweep",
]
