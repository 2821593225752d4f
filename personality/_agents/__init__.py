"""What a fleet of bots needs around a persona."""
