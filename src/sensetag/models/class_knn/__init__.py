"""Kohomban and Lee's (2007) memory-based classifier over sense classes."""
