# Every key that is new in this release. It must keep loading, whole and unchanged.
agent: {id: a, name: A}
personality:
  extends: parent.yaml
  only_known: [prices, phones]
  enforce: {too-long: block, emoji: "off", repeated: retry, layout: report}
  behavior:
    disclose_ai: true
  communication:
    allowed_links: [acme.example, tools]
  templates:
    fallback: {en: Later., es: Luego.}
  policies:
    - directive: d
      forbid: [f]
      fallback: {en: "No.", pt: Não.}
