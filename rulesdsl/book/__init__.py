"""A rule set as the layers leave it, for people to read: a chart book, Markdown or a spreadsheet.

`prose` puts steps into words and `pages` arranges them. Each format only renders those pages.
"""
