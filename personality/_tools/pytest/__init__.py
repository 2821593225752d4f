"""The `golden_prompt` fixture."""
