"""Short lessons, found among the words of any dictionary.

Rows count from 1 and positions from 0. Whatever a lesson asks follows from its rows by logic
alone: it is true of every string of five letters that fits them.
"""

from games.engine.lessons.finding import find
from games.engine.lessons.steps import Choosing, Idea, Lesson, Marking, Step
from games.engine.topics import Topic

__all__ = ["Choosing", "Idea", "Lesson", "Marking", "Step", "Topic", "find"]
