"""The learning methods, each of which chooses rules in its own way."""
