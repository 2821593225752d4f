"""`personality set`: a key and a value, as they were typed, become an edit of a file."""
