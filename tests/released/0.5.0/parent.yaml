behavior:
  tact: false
communication:
  serious_when: [inherited]
  say_instead: {customer: guest}
