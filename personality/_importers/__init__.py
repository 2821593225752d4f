"""Personas from other tools' files."""
