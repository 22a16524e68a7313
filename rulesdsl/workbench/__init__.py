"""The workbench: a page in the browser, served on this machine, with no rules logic of its own."""
