"""Do the traits change a real model's replies? See docs/evaluation.md."""
