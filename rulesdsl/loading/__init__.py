"""From names and paths to a rule set. `ruleset.load` is the way in.

1. The `library` finds files, and reads each as one of the `documents`.
2. A `choice` is a game, a season and layers, as the user or a manifest named them.
3. The `assembly` adds the layers that those bring with them, and puts all in order. If two
   have a name that one of them yields, `yielding` keeps them apart.
4. `linked_rules` links that, and a `RuleSet` is its public face.

`states` and `play_requests` read what a user gives a play. `descriptions` and `effective` tell what
is in a rule set. `card_files` finds the cards and the deck that go with one, and `kept_cards`
reads the cards.

`vocabularies` are the sports. `yaml_data` reads `manifests` and states as `placed_data`,
`stored_trees` exported JSON, and the `cache` keeps what was read. `blame` finds the user's line
behind a fault that shows in a shipped file, and `lone_tables` leaves out a sheet's tables that
have errors.
"""
