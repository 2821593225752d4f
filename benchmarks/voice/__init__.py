"""Does a real model keep to a persona and still answer the question? See docs/evaluation.md."""
