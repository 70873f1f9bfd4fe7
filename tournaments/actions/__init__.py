"""Every write: one transaction, one log entry, one revision bump."""
