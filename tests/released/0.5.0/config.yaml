# Every key that is new in this release. It must keep loading, whole and unchanged.
agent: {id: a, name: A}
personality:
  extends: parent.yaml
  behavior:
    tact: true
  communication:
    serious_when: [evicted, lost ... job]
    say_instead: {bicycle: bike, Zumbike: ZUMbike}
