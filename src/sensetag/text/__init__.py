"""Words, sentences, windows and candidate mentions in raw text."""
