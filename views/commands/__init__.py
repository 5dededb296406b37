"""One module for each command, named after it. `cli.py` imports only the one that is run."""
