"""How well rules do on cases that they have not seen."""
