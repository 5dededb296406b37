"""The miner of class association rules."""
