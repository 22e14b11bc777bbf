"""What an operator uses: setting up, backups, chores, the status page and invitations."""
