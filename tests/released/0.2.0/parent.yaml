tone: direct
knowledge: [inherited]
variables: {kept: k, gone: g}
