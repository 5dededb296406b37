"""Saving changes into a person's rule file, with their comments and layout kept."""
