"""From names and paths to a rule set: files read, the game found, its season and layers chosen."""
