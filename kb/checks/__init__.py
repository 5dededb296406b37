"""What can be told to be wrong from the rule file alone."""
