"""From syntax to one program that the engine can run.

Layers are applied first, by name (`layers`). Then every word is given its meaning from the kind
that is expected where it stands, and every block of rows is proved to cover its dice exactly once.
A fault spoils only the step that holds it, so one run reports them all.
"""
