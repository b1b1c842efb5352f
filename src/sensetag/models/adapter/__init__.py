"""`base`: a published encoder under our own low-rank adapter. It needs torch."""
