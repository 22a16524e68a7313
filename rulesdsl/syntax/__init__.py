"""Text to a frozen tree and back.

A file is cut into lines by indentation (`outline`) and each line is parsed by itself, so one slip
is one message and every other line is still read. Nothing here knows what a name means.
"""
