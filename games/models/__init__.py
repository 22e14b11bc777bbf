from games.models.dictionaries import Dictionary, Edition, Layout, RefusedWord, Role, Word
from games.models.games import (
    Assistant,
    Challenge,
    Colour,
    Game,
    Guess,
    Kind,
    Level,
    Note,
    NotedGuess,
    Player,
    Purpose,
    Status,
)
from games.models.groups import Attempt, FormerLink, Group, Member, Round
from games.models.learning import Appraisal, LessonDone, Practice
from games.models.limits import Usage
from games.models.matches import Bout, Match
from games.models.news import Notice, Visit
from games.models.puzzles import Deal, Grade, Puzzle

__all__ = [
    "Appraisal",
    "Assistant",
    "Attempt",
    "Bout",
    "Challenge",
    "Colour",
    "Deal",
    "Dictionary",
    "Edition",
    "FormerLink",
    "Game",
    "Grade",
    "Group",
    "Guess",
    "Kind",
    "Layout",
    "LessonDone",
    "Level",
    "Match",
    "Member",
    "Note",
    "NotedGuess",
    "Notice",
    "Player",
    "Practice",
    "Purpose",
    "Puzzle",
    "RefusedWord",
    "Role",
    "Round",
    "Status",
    "Usage",
    "Visit",
    "Word",
]
