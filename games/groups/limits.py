"""How large a group may grow, and how fast. docs/groups.md states each of these."""

from games.limits import Limit

MOST_MEMBERS = 500
MOST_ROUNDS = 500  # Times 30 words, that is still within the columns of a spreadsheet.
MOST_GROUPS = 100  # For one player.

# For one address, which may be a whole school.
MAKING_BY_ADDRESS = Limit("groups-address", 600, 3600)
JOINING_BY_ADDRESS = Limit("joins-address", 1200, 600)
PREVIEWS_BY_ADDRESS = Limit("previews-address", 3000, 600)
FILES_BY_ADDRESS = Limit("lists-address", 300, 600)
DOWNLOADS_BY_ADDRESS = Limit("group-results-address", 300, 600)
# For one player.
MAKING = Limit("groups", 30, 3600)
JOINING = Limit("joins", 60, 600)
CHANGES = Limit("group-changes", 600, 600)
DOWNLOADS = Limit("group-results", 60, 600)
