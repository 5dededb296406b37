"""A rule file in another engine's language."""
