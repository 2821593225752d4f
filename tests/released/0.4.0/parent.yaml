only_known: [prices]
enforce: {too-long: retry}
templates:
  fallback: One text for every language.
locked: [only_known, enforce.too-long]
