"""The name that release 1.0.0 gave to games.display.board."""

import sys

from games.display import board

sys.modules[__name__] = board
