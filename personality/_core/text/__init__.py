"""Words, languages and web addresses, as both a persona and a reply have them."""
