"""The real settings, with the word lists of the `few_languages` fixture."""

import os
from pathlib import Path

from wordcode_site.settings import *  # noqa: F403

WORDS_DIR = Path(os.environ["TEST_WORDS_DIR"])
