- id: personality-check
  name: personality check
  description: Find mistakes in personas and agent configs.
  entry: personality check
  language: python
  files: (^|/)(personas/.*\.ya?ml|agents/[^/]+/config\.yaml)$
  # In one process, so that a file of house rules is seen with the files that extend it.
  require_serial: true
