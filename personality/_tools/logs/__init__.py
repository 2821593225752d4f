"""A log of conversations, from its bytes to who said what. It knows no persona."""
