"""Starting points for authors.

`house_rules` gives a chart ready to amend, and `league` a manifest and a folder; `new` writes
those. `import_charts` turns a spreadsheet into a rules file.
"""
