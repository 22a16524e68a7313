"""Baseball, as a vocabulary that a game opts into with `uses baseball`.

Verbs only record moves. Forces, runs and the third-out rule are settled once, when the play ends,
so a hook has nothing to undo. The order of a row's steps does not decide who scores, except that
the order of its outs decides which is the third.

`vocabulary` declares the words. `verbs` and `queries` are what they do, to the `field`, which
settles by the rules in `diamond`. `telling` words a play that was made, and `phrases` the rules in
the book.

`events` has the record that verbs leave.
"""
