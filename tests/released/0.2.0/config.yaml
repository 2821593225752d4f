# Every key that is new in this release. It must keep loading, whole and unchanged.
agent: {id: a, name: A}
personality:
  extends: [parent.yaml, suporte]
  unset: [tone, communication.max_words, variables.gone]
  name: "N of {empresa}"
  goal: g
  audience: a
  knowledge: [k]
  language: auto
  communication:
    traits: [t]
    address: usted
    markup: plain
    max_words: 40
    max_characters: 300
    avoid_phrases: {replace: [p]}
  sample_exchanges: [{reply: r}]
  variables: {empresa: 007, empty: ""}
