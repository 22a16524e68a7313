"""The release, and the newest rules format that it reads."""

VERSION = "0.1.0"
FORMAT = 1
