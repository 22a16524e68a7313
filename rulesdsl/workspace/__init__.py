"""What the shells ask. The command line and the workbench import this package and the public API,
and nothing else of ours, so that whatever one can do the others get from the same call.

`workspace.Workspace` answers each question that involves files. The `_report` modules put answers
into the words and figures that every shell shows. `shared` has the small helpers that shells use.
"""
