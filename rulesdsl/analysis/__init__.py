"""Odds summed up, tabulated and compared."""
