"""How long learning will take, and which way of learning is better."""

from matchwits.analysis._band import band
from matchwits.analysis.experiments import experiment, sweep
from matchwits.analysis.forecasts import forecast
from matchwits.analysis.learner_summary import LearnerExperiment, LearnerPoint
from matchwits.analysis.lesson import LessonPlan, Suggestion, lesson_plan
from matchwits.analysis.result import Forecast
from matchwits.analysis.summary import Experiment, Point
from matchwits.analysis.trials import Blunder, Unseen, find_blunder, is_unbeatable, measure, unseen

__all__ = [
    "Blunder",
    "Experiment",
    "Forecast",
    "LearnerExperiment",
    "LearnerPoint",
    "LessonPlan",
    "Point",
    "Suggestion",
    "Unseen",
    "band",
    "experiment",
    "find_blunder",
    "forecast",
    "is_unbeatable",
    "lesson_plan",
    "measure",
    "sweep",
    "unseen",
]
