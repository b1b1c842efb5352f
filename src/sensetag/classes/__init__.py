"""Maps from senses to the classes that they borrow evidence from."""
