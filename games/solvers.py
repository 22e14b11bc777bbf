"""The name that release 1.0.0 gave to games.coach.solvers."""

import sys

from games.coach import solvers

sys.modules[__name__] = solvers
