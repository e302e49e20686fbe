"""Learners that need no list of positions, so they can try boards too big for a `Machine`.

>>> from matchwits import Hexapawn
>>> learner = FeatureWeights(Hexapawn(8, 8), seed=1)
>>> _ = learner.train(against="self", games=30)
>>> learner.memory["I have a free path"] > 0 > learner.memory["You have a free path"]
True

Read learner.py first, then table.py, weights.py and network.py.
"""

from matchwits.learners.beads import Matchboxes
from matchwits.learners.file import load
from matchwits.learners.kinds import LEARNERS
from matchwits.learners.learner import Learner
from matchwits.learners.network import Network
from matchwits.learners.table import ValueTable
from matchwits.learners.trainee import Trainee
from matchwits.learners.weights import FeatureWeights

__all__ = [
    "LEARNERS",
    "FeatureWeights",
    "Learner",
    "Matchboxes",
    "Network",
    "Trainee",
    "ValueTable",
    "load",
]
