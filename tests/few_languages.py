"""The real settings, with the word lists of the `few_languages` fixture."""

import atexit
import gc
import os
from pathlib import Path

from wordcode_site.settings import *  # noqa: F403

WORDS_DIR = Path(os.environ["TEST_WORDS_DIR"])

# A short-lived process would spend a fifth of its time on garbage, as it starts and as it ends.
gc.set_threshold(50_000)
atexit.register(gc.freeze)
