"""Starting points for authors.

`house_rules` gives a chart ready to amend, and `league` a manifest and a folder; `new` writes
those. `import_charts` turns a spreadsheet into a rules file.

`row_edits` and `league_edits` make a change in a file for someone who will not type it, the
first by way of `row_blocks`.
"""
