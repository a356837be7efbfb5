"""The calculator: the facts of a hand in, itemised lines out."""
