"""A learner of your own. Race it against ours:

matchwits experiment menace --learner examples/averages.py:Averages,table,weights
"""

from matchwits.learners import Learner


class Averages(Learner):
    """A position's value is the average of its targets, until there are so many that a new one
    would count for less than the step size. After that, the oldest fade away."""

    step_size = 0.02

    def value(self, position):
        average, _count = self.memory.get(self.key(position), [0.0, 0])
        return average

    def nudge(self, position, target):
        average, count = self.memory.get(self.key(position), [0.0, 0])
        step = max(self.step_size, 1 / (count + 1))
        self.memory[self.key(position)] = [average + step * (target - average), count + 1]
