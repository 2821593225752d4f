"""The rules on replies. `rule.py` says what a rule is, and `registry.py` lists them."""
