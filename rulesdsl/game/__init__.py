"""Whole games and seasons. The rules decide every play; this is only the loop and the scorebook.

`teams` come from a sheet of cards, and `cards` makes such a sheet from a real season. The `loop`
plays one game and keeps its `scorebook`, from which comes the `boxscore`. It notes `misplays` for
the rules on earned runs. A `simulation` plays many, and reports `rates`.
"""
