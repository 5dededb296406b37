"""From fired rules to a verdict, and the estimate of what the missing answers would show."""
