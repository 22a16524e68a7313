"""`check` and `test`: proofs about rules files, a file for each family."""
