"""Does a real model keep to a persona? See docs/evaluation.md."""
