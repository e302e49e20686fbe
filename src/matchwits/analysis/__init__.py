"""How long learning will take, and which way of learning is better."""

from importlib import import_module
from typing import TYPE_CHECKING

from matchwits.analysis._band import band
from matchwits.analysis.experiments import experiment, sweep
from matchwits.analysis.forecasts import forecast
from matchwits.analysis.lesson import LessonPlan, Suggestion, lesson_plan
from matchwits.analysis.result import Forecast
from matchwits.analysis.summary import Experiment, Point

if TYPE_CHECKING:
    from matchwits.analysis.learner_summary import LearnerExperiment, LearnerPoint
    from matchwits.analysis.trials import (
        Blunder,
        Unseen,
        find_blunder,
        is_unbeatable,
        measure,
        unseen,
    )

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


def __getattr__(name: str) -> object:
    """What is for learners is imported when it is first used, so that machines start quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "learner_summary" if name.startswith("Learner") else "trials"
    return getattr(import_module(f"{__name__}.{module}"), name)
