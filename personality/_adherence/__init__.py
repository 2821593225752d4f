"""A model's reply against a persona: checks, tidying and a log's summary."""
