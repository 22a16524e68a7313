"""The workbench: a page in the browser, with no rules logic of its own. static/ is the page.

On this machine the `server` answers it, and also has the routes of `actions`. On a `site` the same
Python answers it from a web worker, by way of `in_browser`. `bundles` packs that Python, with
`rpds` in place of the one library that has no build for it.
"""
