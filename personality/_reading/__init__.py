"""From YAML nodes to frozen values, with every problem collected on the way."""
