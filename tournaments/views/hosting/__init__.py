"""Keeping the site and its data safe: health, backups and deletion."""
