"""Side-by-side timings. See docs/evaluation.md."""
