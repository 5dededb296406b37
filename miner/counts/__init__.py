"""The figures that a rule file records of its cases."""
