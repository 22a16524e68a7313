"""The workbench: a page in the browser, served on this machine, with no rules logic of its own.

The `server` takes requests, `actions` answers them from the workspace, and static/ is the page.
"""
