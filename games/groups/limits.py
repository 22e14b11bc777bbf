"""How large a group may grow, and how fast. docs/hosting.md and docs/operating.md state these."""

import json
from collections.abc import Sequence

from games.limits import Limit
from games.models.groups import RoundWord

MOST_MEMBERS = 500
MOST_ROUNDS = 500
MOST_GROUPS = 100  # For one player.
MOST_LISTS = 100  # For one player. Signing in may bring as many again.

# For one address, which may be a whole school.
MAKING_BY_ADDRESS = Limit("groups-address", 600, 3600)
JOINING_BY_ADDRESS = Limit("joins-address", 1200, 600)
PREVIEWS_BY_ADDRESS = Limit("previews-address", 3000, 600)
FILES_BY_ADDRESS = Limit("lists-address", 300, 600)
DOWNLOADS_BY_ADDRESS = Limit("group-results-address", 300, 600)
KILOBYTES_BY_ADDRESS = Limit("round-kilobytes-address", 10_000, 3600)
WRONG_CODES_BY_ADDRESS = Limit("codes-address", 300, 3600)
# For one browser.
WRONG_CODES = Limit("codes", 20, 600)
# For one player.
MAKING = Limit("groups", 30, 3600)
JOINING = Limit("joins", 60, 600)
CHANGES = Limit("group-changes", 600, 600)
DOWNLOADS = Limit("group-results", 60, 600)
KILOBYTES = Limit("round-kilobytes", 1200, 3600)


def spend_on_round(player_id: int, address: str, words: Sequence[RoundWord]) -> None:
    """`words` is empty for a drawn round. Call it in no transaction."""
    kilobytes = 1 + 2 * len(json.dumps(words)) // 1000  # As SQLite stores them and their list.
    # A player who is refused spends nothing of what the rest of their school has.
    KILOBYTES.spend(player_id, kilobytes)
    KILOBYTES_BY_ADDRESS.spend(address, kilobytes)
