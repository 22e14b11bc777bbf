"""The name that release 1.0.0 gave to games.display.markup."""

import sys

from games.display import markup

sys.modules[__name__] = markup
