"""The learners, behind one interface, and their saved folders."""
