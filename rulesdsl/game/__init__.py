"""Whole games and seasons. The rules decide every play; this is only the loop and the scorebook."""
