"""Agents' folders: making, finding and loading them."""
