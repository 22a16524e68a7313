"""Charts as people keep them, read into the same tree as a rules file.

Each format becomes rows of cells (`readers`). The rows are cut into tables (`tables`), each table's
shape is recognised (`shapes`), and the shapes become declarations (`declarations`) whose spans
point at the cells. Gaps and overlaps are left to the linker. No row is dropped or guessed at in
silence.
"""

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".md", ".markdown", ".xlsx", ".xlsm", ".json")
