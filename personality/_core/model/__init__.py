"""The frozen values, and what each of their fields accepts."""
