"""The start screen, the rules, the credits, the settings and the installed app."""
