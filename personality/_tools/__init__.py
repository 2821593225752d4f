"""The tools around a persona: checks, fleets, audits, other formats, pages and commands."""
