"""A learner of your own. Race it against ours:

matchwits experiment menace --learner examples/averages.py:Averages,table,weights
"""

from matchwits.learners import Learner


class Averages(Learner):
    """A position's value is the average of all the targets that it has been given."""

    def value(self, position):
        total, count = self.memory.get(self.key(position), [0.0, 0])
        return total / count if count else 0.0

    def nudge(self, position, target):
        total, count = self.memory.get(self.key(position), [0.0, 0])
        self.memory[self.key(position)] = [total + target, count + 1]
