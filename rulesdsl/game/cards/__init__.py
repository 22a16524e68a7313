"""Cards made from a real season."""
