"""Baseball, as a vocabulary that a game opts into with `uses baseball`.

Verbs only record moves. Forces, runs and the third-out rule are settled once, when the play ends,
so the order of a row's steps does not decide who scores, and a hook has nothing to undo.
"""
