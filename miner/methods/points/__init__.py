"""The default method: rules whose points add up, as in a clinical score."""
