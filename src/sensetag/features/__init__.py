"""Sparse features, and the parser behind them."""
